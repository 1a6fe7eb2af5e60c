"""Round robins of trees and bots, in any duel."""
