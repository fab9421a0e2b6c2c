"""Reads this machine's addresses from its interfaces. Nothing is sent or looked up."""

import re
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

LOOPBACK = "127.0.0.1"
# Home routers hand out the first range most often, and container bridges take the last.
_HOME_RANGES = tuple(ip_network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12"))
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|vmnet|vbox|lx[cd]|podman|cni|u?tun|tap|wg|zt)|virtual|vmware|vpn|tailscale",
    re.IGNORECASE,
)


def home_addresses() -> list[str]:
    """Return the addresses that friends may reach, likeliest first, or only loopback if there are none."""
    import ifaddr

    try:
        adapters = list(ifaddr.get_adapters())
    except OSError:
        adapters = []
    ranks = {}
    for adapter in adapters:
        for entry in adapter.ips:
            address = ip_address(entry.ip if isinstance(entry.ip, str) else entry.ip[0])
            if not (address.is_loopback or address.is_link_local or address.is_unspecified):
                ranks[str(address)] = (bool(_VIRTUAL.search(adapter.nice_name)), *_rank(address))
    return sorted(ranks, key=ranks.__getitem__) or [LOOPBACK]


def _rank(address: IPv4Address | IPv6Address) -> tuple[int, list[bool]]:
    return address.version, [address not in each for each in _HOME_RANGES]
