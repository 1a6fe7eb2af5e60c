// Ticks exported trees in BehaviorTree.CPP, with leaves that follow a script. It reads cases as words:
//   file seed player, leaves (each a name and a list of ports), inputs, shown keys, ticks,
//   and for each tick a status for each leaf and a value for each input. A list opens with its length.
// It prints a line a case: for each tick, "status;calls;shown values|". A call is "leaf port=value ...\t".
#include <iostream>
#include <sstream>

#include "first.hpp"  // The headers of two exports.
#include "second.hpp"

using BT::NodeStatus;
const NodeStatus STATUSES[] = {NodeStatus::SUCCESS, NodeStatus::FAILURE, NodeStatus::RUNNING};
const int WALK = 3;  // In place of a status: succeed on the third tick in a row.
std::vector<int> script;
std::string calls;

struct Leaf : BT::StatefulActionNode {
  Leaf(const std::string& name, const BT::NodeConfig& config, size_t number)
      : StatefulActionNode(name, config), number(number) {}
  NodeStatus onStart() override {
    ticks = 0;
    return onRunning();
  }
  NodeStatus onRunning() override {
    calls += std::to_string(number);
    for (auto& [port, value] : config().input_ports) calls += " " + port + "=" + value;
    calls += "\t";
    if (script[number] != WALK) return STATUSES[script[number]];
    return ++ticks == 3 ? NodeStatus::SUCCESS : NodeStatus::RUNNING;
  }
  void onHalted() override {}
  size_t number;
  int ticks = 0;
};

template <class T> T read(std::istream& words) {
  T value{};
  words >> value;
  return value;
}

std::vector<std::string> names(std::istream& words) {
  std::vector<std::string> all(read<size_t>(words));
  for (auto& name : all) words >> name;
  return all;
}

void play(std::istream& words) {
  studio::Game game;
  BT::BehaviorTreeFactory factory;
  studio::registerStudioNodes(factory, game);
  auto file = read<std::string>(words);
  words >> game.seed >> game.player;
  game.log = [](const std::string& message, NodeStatus) { calls += "log " + message + "\t"; };
  script.resize(read<size_t>(words));
  for (size_t number = 0; number < script.size(); number++) {
    BT::TreeNodeManifest manifest{BT::NodeType::ACTION, read<std::string>(words), {}, {}};
    for (auto& port : names(words)) manifest.ports.insert(BT::InputPort(port));
    factory.registerBuilder(manifest, [number](const std::string& name, const BT::NodeConfig& config) {
      return std::make_unique<Leaf>(name, config, number);
    });
  }
  auto inputs = names(words), shown = names(words);
  auto board = BT::Blackboard::create();
  auto tree = factory.createTreeFromFile(file, board);
  for (int ticks = read<int>(words); game.time < ticks; game.time++) {
    for (int& status : script) words >> status;
    for (auto& key : inputs) board->set(key, read<double>(words));
    calls.clear();
    NodeStatus status = tree.tickExactlyOnce();
    std::cout << std::find(STATUSES, STATUSES + 3, status) - STATUSES << ';' << calls << ';';
    for (auto& key : shown) std::cout << board->get<double>(key) << ' ';
    std::cout << '|';
  }
}

int main() {
  std::cout.precision(17);
  for (std::string line; std::getline(std::cin, line); std::cout << '\n') {
    std::istringstream words(line);
    try {
      play(words);
    } catch (const std::exception& error) {
      std::string cause = error.what();
      std::replace(cause.begin(), cause.end(), '\n', ' ');
      std::cout << "refused: " << cause;
    }
  }
}
