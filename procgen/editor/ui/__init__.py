"""The editor's window, built on arcade.gui."""
