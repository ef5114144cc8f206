"""The art package."""
