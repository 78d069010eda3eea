import os
import ssl
from datetime import UTC, datetime, timedelta

import pytest
from cryptography import x509
from cryptography.x509.oid import ExtendedKeyUsageOID

from companion.phones.certificate import Certificate

NOW = datetime(2027, 1, 1, tzinfo=UTC)


def covering(path, *hosts, now=NOW):
    Certificate(path).cover(hosts, now)
    return x509.load_pem_x509_certificate(path.read_bytes())


def test_it_meets_apples_rules_and_only_its_owner_can_read_the_key(tmp_path):
    made = covering(tmp_path / "new" / "c.pem", "192.168.1.5", "den.local")
    extension = made.extensions.get_extension_for_class
    assert made.signature_hash_algorithm.name == "sha256"
    assert made.not_valid_after_utc - made.not_valid_before_utc <= timedelta(days=825)
    assert made.not_valid_before_utc < NOW - timedelta(days=1)
    assert ExtendedKeyUsageOID.SERVER_AUTH in extension(x509.ExtendedKeyUsage).value
    names = [str(name.value) for name in extension(x509.SubjectAlternativeName).value]
    assert names == ["192.168.1.5", "den.local"]
    assert not extension(x509.BasicConstraints).value.ca
    assert os.name == "nt" or (tmp_path / "new" / "c.pem").stat().st_mode & 0o077 == 0


@pytest.mark.skipif(os.name == "nt", reason="files have no modes")
def test_a_new_key_is_not_written_where_others_can_read_it(tmp_path):
    (path := tmp_path / "c.pem").touch()
    path.chmod(0o644)  # as a copy from a memory stick has
    covering(path, "10.0.0.7")
    assert path.stat().st_mode & 0o077 == 0


def test_it_is_kept_until_the_address_is_new_or_it_is_nearly_out_of_date(tmp_path):
    path = tmp_path / "c.pem"
    first = covering(path, "192.168.1.5")
    assert covering(path, "192.168.1.5", "172.17.0.1", now=NOW + timedelta(days=800)) == first
    second = covering(path, "10.0.0.7")
    assert second != first and covering(path, "192.168.1.5") == second
    assert covering(path, "10.0.0.7", now=NOW + timedelta(days=815)) != second


@pytest.mark.parametrize(
    "spoil", [lambda pem, _: b"", lambda pem, _: pem[:400], lambda a, b: a[:241] + b[241:]]
)
def test_a_damaged_one_is_made_again(tmp_path, spoil):
    path, other = tmp_path / "c.pem", tmp_path / "other.pem"
    before = covering(path, "10.0.0.7"), covering(other, "10.0.0.7")
    path.write_bytes(spoil(path.read_bytes(), other.read_bytes()))
    assert covering(path, "10.0.0.7") not in before


def test_a_client_that_trusts_it_finds_nothing_else_wrong(rig):
    url = rig.code()
    page = rig.open(url, context=ssl.create_default_context(cafile=rig.folder.certificate))
    assert page.say()[0] == 200


def test_a_folder_that_cannot_be_written_to_is_reported_and_the_phone_joins(rig):
    rig.folder.root.write_text("a file in the folder's place")
    assert rig.open().say()[1]["name"] == "Phone 1"
    assert ["certificate.pem" in rig.problems[0], "phones.json" in rig.problems[1]] == [True, True]
