"""The commands: the only layer that knows Click, prints or exits."""
