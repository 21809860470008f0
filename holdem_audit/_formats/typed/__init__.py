"""Hands typed by a person: from words, to sentences, to the events of a hand."""
