"""The arcade package."""
