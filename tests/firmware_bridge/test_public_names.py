import firmware_bridge as bridge

FIRST_RELEASE = (
    "Die Event Lesson PairedDie PlugWatch Port Replied Request RollAgain Rolled State Status TextPattern "
    "list_ports port_named"
)


def test_the_first_releases_names_are_all_there():
    assert set(FIRST_RELEASE.split()) <= set(bridge.__all__) <= set(vars(bridge))


def test_a_shorter_name_is_the_same_class():
    assert bridge.Request is bridge.RollRequest
    assert bridge.Rolled is bridge.DieRolled
    assert bridge.State is bridge.ConnectionState
