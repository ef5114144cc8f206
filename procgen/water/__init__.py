"""The water package."""
