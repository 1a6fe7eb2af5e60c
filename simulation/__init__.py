"""Behaviour trees and the games that they play."""
