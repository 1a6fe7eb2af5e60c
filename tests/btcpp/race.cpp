// Ticks one tree in our C++ runtime and in BehaviorTree.CPP, with leaves that follow one script:
//   race TREE.txt TREE.xml SCRIPT.txt LEAF...
// For each it prints the least processor time of a tick over several rounds, and a digest of all that it did.
#include <ctime>
#include <fstream>
#include <iterator>

#include "bt_studio.hpp"
#include "first.hpp"

constexpr int ticks = 100000, rounds = 7;
const BT::NodeStatus statuses[] = {BT::NodeStatus::SUCCESS, BT::NodeStatus::FAILURE, BT::NodeStatus::RUNNING};

struct Script {
  const int* now;
  uint64_t digest;
  int noted(int value) { return digest = digest * 31 + value, value; }
  int status(int leaf) { return now[noted(leaf)]; }
} script;

// The lightest leaf that the library allows.
struct Leaf : BT::ActionNodeBase {
  Leaf(const std::string& name, const BT::NodeConfig& config, int number) : ActionNodeBase(name, config), number(number) {}
  BT::NodeStatus tick() override { return statuses[script.status(number)]; }
  void halt() override {}
  int number;
};

int main(int count, char** arguments) {
  const int width = count - 4;
  std::ifstream data(arguments[1]), numbers(arguments[3]);
  const std::vector<int> rows{std::istream_iterator<int>(numbers), {}};

  bt_studio::Leaves<Script> leaves;
  studio::Game game;
  BT::BehaviorTreeFactory factory;
  studio::registerStudioNodes(factory, game);
  for (int n = 0; n < width; n++) {
    leaves.action(arguments[4 + n], "", [n](Script& own, bt_studio::Call) { return bt_studio::Status(own.status(n)); });
    factory.registerBuilder({BT::NodeType::ACTION, arguments[4 + n], {}, {}},
                            [n](auto& name, auto& config) { return std::make_unique<Leaf>(name, config, n); });
  }
  bt_studio::Tree<Script> ours;
  if (!ours.read(std::string(std::istreambuf_iterator<char>(data), {}), leaves)) return std::cerr << ours.error(), 1;
  bt_studio::Agent<Script> agent(ours);
  auto theirs = factory.createTreeFromFile(arguments[2]);

  double least[2] = {1e9, 1e9};
  uint64_t digests[2] = {};
  auto round = [&](int side, auto tick) {
    script.digest = digests[side];
    std::clock_t started = std::clock();
    for (size_t n = 0, at = 0; n < ticks; n++, at = at + width < rows.size() ? at + width : 0)
      script.now = &rows[at], script.noted(tick());
    least[side] = std::min(least[side], 1e9 * (std::clock() - started) / CLOCKS_PER_SEC / ticks);
    digests[side] = script.digest;
  };
  for (int n = 0; n < rounds; n++) {
    round(0, [&] { return int(agent.tick(script)); });
    round(1, [&] {
      auto status = theirs.tickExactlyOnce();
      return game.time++, int(std::find(statuses, statuses + 3, status) - statuses);
    });
  }
  std::cout << least[0] << ' ' << digests[0] << ' ' << least[1] << ' ' << digests[1];
}
