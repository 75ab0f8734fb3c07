"""Turns a user's harness file into an adapter."""
