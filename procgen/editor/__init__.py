"""The editor package."""
