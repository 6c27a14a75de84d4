"""These are the maintainers' tools. They run in a checkout, and are not installed."""
