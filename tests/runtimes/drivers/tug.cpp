// A duel in which each player has two agents, who pull with an output and with a lasting action.
#include "bt_studio.hpp"

using namespace bt_studio;

struct Puller {
  double strength, *won;
};

struct Tug : Game<Puller> {
  double won[2];
  uint64_t luck;
  int pull;

  Tug() {
    title = "Tug \"é\"\n", players = 2, tick_limit = 300, agent_noun = "puller";
    leaves.action("heave", "", [](Puller& own, Call call) {
      if (++call.memory[0] < 3) return Status::Running;
      return *own.won += call.args[0] * (call.args[1] + 1), Status::Success;
    }).real("by", 0, 1, 0.25).choice("grip", {"low", "high"}).remembers(1);
    leaves.key("strength", "", Type::Real, [](Puller& own) { return own.strength; });
    pull = leaves.output("pull", "", Type::Real, -1, 1, 0);
    trees = {{"steady", "heave"}};
  }
  void reset(uint64_t seed, int) override { won[0] = won[1] = 0, luck = seed % 7; }
  bool step() override {
    for (int n = 0; n < 4; n++) {
      Puller puller{(luck + n) / 3.0, &won[n % 2]};
      double pulled = think(puller, n % 2, n / 2).output(pull);
      won[n % 2] += pulled / 4;
    }
    return won[0] + won[1] < 100;
  }
  double score(int player) override { return won[player]; }
  void draw() override { line(0, 0, won[0], 1e-7, 1, "red"), text(1, 2, "go", 3, "blue"); }
};

int main() { return Tug().serve(); }
