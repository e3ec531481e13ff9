"""Certificates as tables."""
