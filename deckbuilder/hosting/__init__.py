"""This package lets a class play from its own devices. It cannot reach the list, the editor or any file."""

# The usual port, which the manual tells a school to open in its firewall.
CLASS_PORT = 8643
