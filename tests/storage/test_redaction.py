import pytest

from companion.storage.errors import FileProblem
from companion.storage.redaction import secrets_in, without_secrets
from companion.storage.settings import load_settings


@pytest.mark.parametrize(
    "text",
    [
        "rtsp://admin:hunter2@camera.invalid/live",
        "'http://admin:a@/hunter2@camera.invalid:81'",
        "http://camera.invalid/video?user=admin&p=hunter2",
        "rtsp://camera.invalid/user=admin_password=hunter2_channel=1",
        "camera.invalid:81/video?pwd=hunter2",
        "http://camera.invalid:8620/#hunter2",
        "admin:hunter2@camera.invalid:81/video",
        "camera.invalid:81/hunter2",
        "http://camera.invalid:81/?mail=a@camera.invalid&p=hunter2",
        "camera.invalid refused 'named secret'",
    ],
)
def test_passwords_are_left_out(text):
    kept = without_secrets(text, ["named secret", ""])
    assert "camera.invalid" in kept and "hunter2" not in kept and "named secret" not in kept


@pytest.mark.parametrize(
    ("source", "secrets"),
    [
        ("rtsp://admin:hunter2@camera.invalid/live", ["hunter2"]),
        ('"admin:my secret@camera.invalid:81"', ["my secret", "my%20secret"]),
        ("http://admin:a%40b%2Fc@camera.invalid", ["a@b/c", "a%40b%2Fc"]),
        ("http://admin:a@b/c#d@camera.invalid", ["a@b/c#d"]),
        ("http://onlyatoken@camera.invalid", ["onlyatoken"]),
        ("rtsps://camera.invalid:7441/Zx81kQp0aW?enableSrtp", ["Zx81kQp0aW"]),
        ("camera.invalid/video?key=Zx81kQp0aW", ["Zx81kQp0aW"]),
        ("http://camera.invalid:8620/#Zx81kQ-p0aW_", ["Zx81kQ-p0aW_"]),
    ],
)
def test_an_addresss_secrets_are_found_even_apart_from_it(source, secrets):
    text = " | ".join([source, *secrets, "companion/tracking/sources/videos.py"])
    kept = without_secrets(text, secrets_in(source))
    assert [secret for secret in secrets if secret in kept] == []
    assert "camera.invalid" in kept and kept.endswith("companion/tracking/sources/videos.py")


@pytest.mark.parametrize(
    "source",
    [
        "",
        "0",
        "HD Webcam: HD Webcam",
        "/home/me/Videos/saturday.mp4",
        r"C:\Users\me@home\saturday.mp4",
        "a/holidays.png",
    ],
)
def test_a_webcam_or_a_file_has_none(source):
    assert secrets_in(source) == []


@pytest.mark.parametrize(
    "address",
    ["rtsp://admin:my hunter2@camera.invalid", "admin:hunter2@camera.invalid", "camera.invalid:81/hunter2"],
)
@pytest.mark.parametrize(
    "line",
    [
        "camera = {}",
        'more_cameras = ["{}" "0"]',
        "more_cameras = [\n{},\n]",
        'more_cameras = [["{}"]]',
        'more_cameras = {{ a = "{}" }}',
        'camera_size = "{}"',
    ],
)
def test_a_mistake_is_quoted_without_its_password(tmp_path, line, address):
    (tmp_path / "settings.toml").write_text(line.format(address))
    with pytest.raises(FileProblem) as raised:
        load_settings(tmp_path / "settings.toml")
    assert "hunter2" not in str(raised.value)
