"""Finds scenario files, checks them and builds the script for one seed."""
