import logging
import threading

from companion.cli.error_log import MOST_BYTES, ErrorLogFile


def test_an_error_in_a_thread_is_logged_and_told_once(tmp_path):
    log = ErrorLogFile(tmp_path / "companion.log")
    log.secrets = lambda: ["PAIRING"]
    news = []
    with log.listening():
        for number in range(3):
            thread = threading.Thread(target=int, args=(f"PAIRING {number}",))
            thread.start()
            thread.join()
            news.append(log.take_news())
    text = (tmp_path / "companion.log").read_text(encoding="utf-8")
    assert text.count("ValueError") == 1 and "PAIRING" not in text
    assert str(tmp_path / "companion.log") in news[0] and news[1:] == ["", ""]


def test_the_log_stays_small(tmp_path):
    log = ErrorLogFile(tmp_path / "companion.log")
    for line in range(60):
        log.handle(logging.LogRecord("companion", logging.ERROR, "here", line, "x" * 30_000, None, None))
    log.close()
    assert 0 < sum(path.stat().st_size for path in tmp_path.iterdir()) < 2.01 * MOST_BYTES


def test_with_nowhere_to_write_the_terminal_has_it(tmp_path, capsys):
    log = ErrorLogFile(tmp_path / "missing" / "companion.log")
    with log.listening():
        logging.getLogger("companion.test").error("No luck with rtsp://me:hunter2@camera.invalid")
    said = capsys.readouterr().err
    assert "No luck" in said and "hunter2" not in said and "terminal" in log.take_news()
