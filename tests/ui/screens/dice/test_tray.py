from companion.storage.tray_file import DieKind


def test_it_is_rolled_tapped_into_cleared_and_kept(start_app):
    app = start_app()
    for label in ("Dice", "Roll", "Roll"):
        app.tap(label)
    assert app.shows("App d20: 2 rolls")
    for label in ("d20", "d6", "Tap in", "4", "6", "1", "Take back a roll", "2"):
        app.tap(label)
    assert app.shows("3 rolls, ending 4, 6, 2")
    for label in ("Close", "Clear the tray"):
        app.tap(label)
    assert app.shows("It holds 5 rolls")
    app.tap("Clear it")
    assert app.shows("No rolls yet")
    app.tap("Undo")

    app = start_app()
    app.tap("Dice")
    assert app.shows("Pad d6: 3 rolls")
    assert app.services.dice.tray.contents.faces(DieKind("pad", 6)) == [2, 6, 4]
