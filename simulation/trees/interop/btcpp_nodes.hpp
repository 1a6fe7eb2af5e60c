// Call studio::registerStudioNodes before loading the tree. On each game tick, set game.time and then call
// tree.tickExactlyOnce(). Each agent needs a Game and a factory of its own.
#pragma once
#include <cstdint>
#include <numeric>
#include <behaviortree_cpp/bt_factory.h>

namespace studio {
using Status = BT::NodeStatus;

struct Game {
  int64_t time = 0;
  uint64_t seed = 0, player = 1, draws = 0;

  // The same numbers as BT Studio draws for this seed and player (SplitMix64).
  double draw() {
    const uint64_t step = 0x9E3779B97F4A7C15;
    return (mixed(mixed(mixed(seed + step) + ~player) + ++draws * step) >> 11) * 0x1p-53;
  }
  static uint64_t mixed(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31);
  }
};

template <class Base> struct Node : Base {
  Node(const std::string& name, const BT::NodeConfig& config, Game* game) : Base(name, config), game(game) {}
  bool starting() const { return this->status() != Status::RUNNING; }
  template <class T = int> T input(const std::string& port) const {
    auto value = this->template getInput<T>(port);
    if (!value) throw BT::RuntimeError(value.error());
    return value.value();
  }
  Game* game;
};
using Decorator = Node<BT::DecoratorNode>;
using Control = Node<BT::ControlNode>;


template <Status GoesOn> struct Shuffled : Control {
  using Control::Control;
  static BT::PortsList providedPorts() { return {BT::InputPort<std::vector<double>>("weights")}; }
  Status tick() override {
    if (starting()) {
      auto given = config().input_ports.find("weights");
      bool equal = given == config().input_ports.end() || given->second.empty();
      weights = equal ? std::vector<double>(childrenCount(), 1) : input<std::vector<double>>("weights");
    }
    for (bool drawn = !starting(); drawn || draw(); drawn = false) {
      Status result = children_nodes_.at(current)->executeTick();
      if (result != Status::RUNNING) haltChild(current);
      if (result != GoesOn) return result;
    }
    return GoesOn;
  }
  bool draw() {
    double left = std::accumulate(weights.begin(), weights.end(), 0.0);
    if (left == 0) return false;
    left *= game->draw();
    for (size_t index = 0; index < weights.size() && left >= 0; index++) {
      if (weights[index] > 0) current = index;
      left -= weights[index];
    }
    weights[current] = 0;
    return true;
  }
  std::vector<double> weights;
  size_t current = 0;
};
using StudioRandomSelector = Shuffled<Status::FAILURE>;
using StudioRandomSequence = Shuffled<Status::SUCCESS>;


struct StudioTimeSelector : Control {
  using Control::Control;
  static BT::PortsList providedPorts() { return {BT::InputPort<std::vector<int>>("lengths")}; }
  Status tick() override {
    size_t phase = 0;
    int64_t end = 0;
    for (int length : childrenCount() > 1 ? input<std::vector<int>>("lengths") : std::vector<int>()) {
      end += length;
      if (game->time >= end) phase++;
    }
    Status result = children_nodes_.at(phase)->executeTick();
    for (size_t index = 0; index < childrenCount(); index++) {
      if (index != phase || result != Status::RUNNING) haltChild(index);
    }
    return result;
  }
};


template <Status GoesOn> struct Loop : Decorator {
  using Decorator::Decorator;
  static BT::PortsList providedPorts() { return {BT::InputPort<int>("times")}; }
  Status tick() override {
    if (starting()) count = 0;
    Status result = child()->executeTick();
    return result == GoesOn && ++count < input("times") ? Status::RUNNING : result;
  }
  int count = 0;
};
using StudioRepeat = Loop<Status::SUCCESS>;
using StudioRetry = Loop<Status::FAILURE>;


struct StudioUntilSuccess : Decorator {
  using Decorator::Decorator;
  static BT::PortsList providedPorts() { return {}; }
  Status tick() override {
    Status result = child()->executeTick();
    return result == Status::FAILURE ? Status::RUNNING : result;
  }
};


struct StudioCounter : Decorator {
  using Decorator::Decorator;
  static BT::PortsList providedPorts() { return {BT::InputPort<int>("times")}; }
  Status tick() override {
    if (ended >= input("times")) return Status::FAILURE;
    Status result = child()->executeTick();
    if (BT::isStatusCompleted(result)) ended++;
    return result;
  }
  int ended = 0;
};


struct StudioTimeout : Decorator {
  using Decorator::Decorator;
  static BT::PortsList providedPorts() { return {BT::InputPort<int>("ticks")}; }
  Status tick() override {
    if (starting()) deadline = game->time + input("ticks");
    if (game->time < deadline) return child()->executeTick();
    haltChild();
    return Status::FAILURE;
  }
  int64_t deadline = 0;
};


struct StudioDelay : Decorator {
  using Decorator::Decorator;
  static BT::PortsList providedPorts() { return {BT::InputPort<int>("ticks")}; }
  Status tick() override {
    if (starting()) deadline = game->time + input("ticks");
    return game->time < deadline ? Status::RUNNING : child()->executeTick();
  }
  int64_t deadline = 0;
};


struct StudioCooldown : Decorator {
  using Decorator::Decorator;
  static BT::PortsList providedPorts() {
    return {BT::InputPort<int>("ticks"), BT::InputPort<std::string>("after", "success", "success or any")};
  }
  Status tick() override {
    if (game->time < ready) return Status::FAILURE;
    Status result = child()->executeTick();
    if (result == Status::SUCCESS || (result == Status::FAILURE && input<std::string>("after") == "any")) {
      ready = game->time + input("ticks") + 1;
    }
    return result;
  }
  int64_t ready = 0;
};
