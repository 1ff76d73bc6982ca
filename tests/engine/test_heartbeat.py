"""Signs of life for the library's callers."""

from concurrent.futures import ThreadPoolExecutor

from keypeg.engine import heartbeat
from keypeg.engine.control import Progress


def test_a_function_hears_the_latest_figures_again_in_its_own_thread_only(monkeypatch):
    monkeypatch.setattr(heartbeat, "_SECONDS_UNREPORTED", 0)
    seen = []
    with heartbeat.following(seen.append) as control, ThreadPoolExecutor(1) as pool:
        control.check()
        control.on_progress(Progress(2, 5))
        pool.submit(control.check).result()
        control.check()
    assert seen == [Progress(0, 1), Progress(2, 5), Progress(2, 5)]


def test_a_notice_has_the_status_to_itself_and_rest_shows_nothing(monkeypatch):
    monkeypatch.setattr(heartbeat, "_QUIET_SECONDS", 0)
    seen = []
    status = heartbeat.status_heartbeat("Thinking", seen.append)
    with status.control.resting():
        status.tick()
    status.tick()
    status.control.on_notice("Compiling.")
    status.tick()
    assert [text[:11] for text in seen] == ["Thinking: 0", "Compiling."]
