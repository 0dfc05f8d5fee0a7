"""Checks in headless Chromium: `pytest tools/browser`, after building the site."""
