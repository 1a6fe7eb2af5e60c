// Meteors: a ship catches falling gems, and dodges rocks or shields itself from them.
//
//   ./meteors                     answers the studio
//   ./meteors TREE.txt SEED...    plays a tree by itself, a game for each seed
#include <fstream>
#include <sstream>

#include "bt_studio.hpp"

using bt_studio::Call;
using bt_studio::Status;

constexpr int columns = 40, rows = 30, most_energy = 60, shield_cost = 6, never = 99;

struct Meteor {
  int x, left, total;  // It lands in `left` ticks, of the `total` that its fall takes.
  bool is_gem;
};

struct Ship {
  int x, lives, energy, points, move;
  bool shielded;
  Meteor meteors[40];

  // Ticks until a rock hits a ship in that column.
  int danger(int column) const {
    int soonest = never;
    for (const Meteor& each : meteors)
      if (!each.is_gem && std::abs(each.x - column) <= 1 && each.left < soonest) soonest = each.left;
    return soonest;
  }

  // The next gem to land, of those that the ship can reach in time and within so many columns.
  const Meteor* gem(int reach) const {
    const Meteor* next = nullptr;
    for (const Meteor& each : meteors) {
      int steps = std::abs(each.x - x) - 1;
      if (each.is_gem && steps <= reach && steps <= each.left && (!next || each.left < next->left)) next = &each;
    }
    return next;
  }

  Status chase(int reach) {
    const Meteor* next = gem(reach);
    if (!next) return Status::Failure;
    move = next->x > x + 1 ? 1 : next->x < x - 1 ? -1 : 0;
    return Status::Success;
  }

  // Head for the nearest column that no rock hits within so many ticks.
  Status dodge(int ticks) {
    for (int steps = 0; steps <= 3; steps++)
      for (int way : {-1, 1})
        if (int column = x + way * steps; column >= 0 && column < columns && danger(column) > ticks) {
          move = steps ? way : 0;
          return Status::Success;
        }
    return Status::Failure;
  }

  Status shield() {
    if (energy < shield_cost) return Status::Failure;
    shielded = true;
    return Status::Success;
  }
};

class Meteors : public bt_studio::Game<Ship> {
 public:
  Meteors() {
    title = "Meteors", tick_limit = 600, ticks_per_second = 20, width = columns, height = rows + 2;
    levels = {"calm", "storm"};
    leaves.condition("rockWithin", "A rock will hit the ship within so many ticks.",
                     [](Ship& own, Call call) { return own.danger(own.x) <= call.args[0]; })
        .integer("ticks", 1, 20, 4);
    leaves.condition("gemWithin", "The ship can catch a gem within so many columns.",
                     [](Ship& own, Call call) { return own.gem(int(call.args[0])) != nullptr; })
        .integer("columns", 0, 20, 5);
    leaves.action("chase", "Head for the next gem to land within so many columns.",
                  [](Ship& own, Call call) { return own.chase(int(call.args[0])); })
        .integer("columns", 0, 20, 10);
    leaves.action("dodge", "Head for a column that is safe for so many ticks.",
                  [](Ship& own, Call call) { return own.dodge(int(call.args[0])); })
        .integer("ticks", 1, 20, 4);
    leaves.action("shield", "Spend energy to stand still and be safe for this tick.",
                  [](Ship& own, Call) { return own.shield(); });
    leaves.key("energy", "What is left for the shield.", bt_studio::Type::Int, [](Ship& own) { return own.energy; });
    leaves.key("lives", "How many more rocks the ship can take.", bt_studio::Type::Int, [](Ship& own) { return own.lives; });
    features = {{"column", [this](int) { return ship.x; }}};
    trees = {{"written", R"(
      # Shields itself at the last moment, dodges before that, and otherwise catches gems.
      selector
        sequence
          rockWithin(ticks=1)
          shield
        sequence
          rockWithin(ticks=4)
          dodge(ticks=4)
        chase(columns=10)
    )"}};
  }

  void reset(uint64_t seed, int level) override {
    chance = int64_t(seed % 2147483646 + 1), gem_share = level ? 25 : 40;
    ship = {columns / 2, 15, most_energy, 0, 0, false, {}};
    for (Meteor& each : ship.meteors) drop(each);
  }

  bool step() override {
    ship.move = 0, ship.shielded = false;
    think(ship);
    if (!ship.shielded) ship.x = std::clamp(ship.x + ship.move, 0, columns - 1);
    ship.energy = std::min(ship.energy + (ship.shielded ? -shield_cost : 1), most_energy);
    for (Meteor& each : ship.meteors) {
      if (--each.left) continue;
      if (std::abs(each.x - ship.x) <= 1) each.is_gem ? ship.points += 10 : ship.lives -= !ship.shielded;
      drop(each);
    }
    return ship.lives > 0;
  }

  double score(int) override { return ship.points; }

  void draw() override {
    for (const Meteor& each : ship.meteors)
      circle(each.x + 0.5, rows - rows * each.left * 8 / each.total / 8.0, 0.5, each.is_gem ? "gold" : "slategray");
    rect(ship.x - 1, rows, 3, 1, ship.shielded ? "cyan" : "tomato");
    rect(0, rows + 1.5, columns * ship.energy / most_energy, 0.5, "cyan");
  }

 private:
  int below(int count) { return int((chance = chance * 48271 % 2147483647) % count); }

  void drop(Meteor& meteor) {
    meteor.x = below(columns);
    meteor.left = meteor.total = 15 + below(30);
    meteor.is_gem = below(100) < gem_share;
  }

  Ship ship;
  int64_t chance;
  int gem_share;
};

int main(int count, char** arguments) {
  Meteors game;
  if (count < 2) return game.serve();
  std::stringstream text;
  text << std::ifstream(arguments[1]).rdbuf();
  bt_studio::Tree<Ship> tree;
  if (!tree.read(text.str(), game.leaves)) return std::cerr << tree.error() << "\n", 1;
  for (int n = 0; n < count - 2; n++) {
    game.play(tree, tree, std::strtoull(arguments[n + 2], nullptr, 10), n % 2);
    std::cout << game.score(0) << "\n";
  }
}
