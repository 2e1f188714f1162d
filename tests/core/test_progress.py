from hyperray.core.progress import Progress, reporting_to


def test_a_log_gets_each_step_a_line_now_and_then_and_the_last_bar(capsys, monkeypatch):
    with Progress("Starting") as progress:
        progress.report("Waiting\x1b", 0, None)
        progress.report("Rendering", 1000, 4000)
        progress.report("Rendering", 2000, 4000)
        monkeypatch.setattr("hyperray.core.progress._LINE_SECONDS", 0)
        progress.update(3000, "loss [0.5]")
        progress.advance(1000)
    *lines, bar = capsys.readouterr().err.strip().splitlines()
    assert lines == [
        r"Waiting\x1b",
        "Rendering  1,000/4,000",
        "Rendering  3,000/4,000  loss [0.5]",
        "Rendering  4,000/4,000  loss [0.5]",
    ]
    assert "4000/4000" in bar


def test_a_hidden_display_prints_nothing(capsys):
    with Progress("Training", show=False) as progress:
        assert list(progress.track("abc")) == ["a", "b", "c"]
        progress.say("Done")
    assert capsys.readouterr() == ("", "")


def test_a_display_within_another_is_a_row_of_it_while_it_lasts(capsys, monkeypatch):
    with Progress("Filming", 5) as outer:
        with Progress("Baking", 8) as inner:
            inner.advance(1)
            monkeypatch.setattr("hyperray.core.progress._LINE_SECONDS", 0)
            inner.advance(2)
        outer.advance(5)
    *lines, bar = capsys.readouterr().err.strip().splitlines()
    assert lines == ["Baking  3/8", "Filming  5/5"]
    assert bar.startswith("Filming")


def test_a_listener_hears_what_would_have_been_shown(capsys):
    heard = []
    with reporting_to(heard.append), Progress("Baking", 8) as progress:
        progress.advance(3)
    assert heard == [("Baking", 0, 8), ("Baking", 3, 8), None]
    assert capsys.readouterr() == ("", "")
    with Progress("Next", 1):
        pass
    assert "Next" in capsys.readouterr().err
