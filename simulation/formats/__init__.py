"""Detecting, reading and writing trees and recordings, in the common formats and those that games declare."""
