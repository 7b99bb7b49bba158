"""Finds the requests in a post, and tells them from talk about dice."""
