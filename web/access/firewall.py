"""How to let phones through this computer's firewall."""

import sys

from scorekeeper.messages import say


def firewall_advice() -> str:
    name = "farklecam" if getattr(sys, "frozen", False) else "Python"  # as the firewall knows this program
    by_system = {
        "win32": say(
            "Windows counts even a home Wi-Fi as public. In Windows Security, open “Firewall & network protection”, "
            "then “Allow an app through firewall”, and tick both Private and Public for {program}.",
            program=name,
        ),
        "darwin": say(
            "In System Settings, open Network, then Firewall, and allow incoming connections for {program}.",
            program=name,
        ),
    }
    return by_system.get(sys.platform, say("If the computer has a firewall, let the port in the address through it."))
