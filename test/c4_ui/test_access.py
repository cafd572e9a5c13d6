import pytest

from c4_ui.access import Access, is_loopback, names_of, page_address

HOME = Access(names_of("127.0.0.1", "robot1", []))
NETWORK = Access(names_of("0.0.0.0", "Robot1", ["Robot.example", ""]), token="open-sesame")


@pytest.mark.parametrize("host", ["localhost:8044", "LOCALHOST", "127.0.0.1:9000", "[::1]:8044"])
def test_loopback_is_served_under_its_own_names_on_any_port(host):
    assert HOME.refusal(host, None, "127.0.0.1") is None
    assert HOME.refusal(host, f"http://{host}", "127.0.0.1") is None


@pytest.mark.parametrize(
    "host", [None, "", "other.example", "localhost.other.example", "other.example@localhost", "[::1", "robot1"]
)
def test_a_foreign_host_is_refused(host):
    assert "name" in HOME.refusal(host, None, "127.0.0.1")


@pytest.mark.parametrize("origin", ["null", "", "http://other.example", "http://localhost:8045", "http://localhost"])
def test_a_foreign_origin_is_refused_even_on_this_machine(origin):
    assert "other sites" in HOME.refusal("localhost:8044", origin, "127.0.0.1")


def test_on_a_network_the_page_answers_to_its_address_and_its_names():
    for host in ("192.0.2.7:8044", "robot1:8044", "robot1.local:8044", "robot.example"):
        assert NETWORK.refusal(host, None, "192.0.2.7") is None
    assert NETWORK.refusal("192.0.2.8:8044", None, "192.0.2.7")
    assert NETWORK.refusal("", None, "192.0.2.7")


def test_only_the_token_admits():
    assert NETWORK.admits("Bearer open-sesame")
    assert not any(map(NETWORK.admits, ["", "Bearer ", "Bearer open-sesam", "Bearer é\udcff"]))
    assert HOME.admits("")


def test_anything_but_loopback_counts_as_a_network():
    assert all(map(is_loopback, ["127.0.0.1", "127.0.1.1", "::1", "localhost"]))
    assert not any(map(is_loopback, ["0.0.0.0", "::", "", "192.0.2.7", "robot1"]))


def test_addresses_can_be_opened():
    assert page_address("127.0.0.1", "robot1", 8044, "") == "http://127.0.0.1:8044/"
    assert page_address("::1", "robot1", 8044, "") == "http://[::1]:8044/"
    assert page_address("0.0.0.0", "robot1", 80, "abc") == "http://robot1:80/#token=abc"
