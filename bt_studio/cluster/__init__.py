"""Sharing work among workers: claims, the queue, and the rules that they play by."""
