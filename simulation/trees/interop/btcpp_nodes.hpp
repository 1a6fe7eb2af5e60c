// BT Studio's nodes, for BehaviorTree.CPP 4.6 or later. Every export has this same header, so one copy will do.
// Call studio::registerStudioNodes before loading the tree. On each game tick, set game.time, put the game's
// keys on the root blackboard, and call tree.tickExactlyOnce(). Each agent needs a Game and a factory of its own.
#ifndef BT_STUDIO_BTCPP_NODES
#define BT_STUDIO_BTCPP_NODES
#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <functional>
#include <numeric>
#include <utility>
#include <behaviortree_cpp/bt_factory.h>

namespace studio {
using Status = BT::NodeStatus;

struct Game {
  int64_t time = 0;
  uint64_t seed = 0, player = 1, draws = 0;
  std::function<void(const std::string& message, Status status)> log;  // For the log nodes. It may stay empty.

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

// The root blackboard, which all of a tree's subtrees share.
struct Keys {
  explicit Keys(BT::Blackboard::Ptr from) : board(from) {
    while (auto parent = board->parent()) board = parent;
  }
  bool has(const std::string& key) const {
    auto entry = board->getAnyLocked(key);
    return entry && !entry.get()->empty();
  }
  double get(const std::string& key) const {
    if (!has(key)) throw BT::RuntimeError("the root blackboard has no key ", key);
    return board->getAnyLocked(key).get()->cast<double>();
  }
  void set(const std::string& key, double value) const { board->set(key, value); }
  BT::Blackboard::Ptr board;
};

// Reads BT Studio's expressions. Truth is 1 and 0, dividing by zero gives 0, and results stop at 2^53.
using Formula = std::function<double(const Keys&)>;
using Assignments = std::vector<std::pair<std::string, Formula>>;
class Parser {
 public:
  explicit Parser(std::string source) : text(std::move(source)) {}
  Formula whole() {
    Formula formula = from(Or);
    if (!atEnd()) fail();
    return formula;
  }
  Assignments assignments() {  // a = 1; b = a + 2
    Assignments all;
    while (!atEnd()) {
      std::string key = word();
      need("=");
      all.emplace_back(key, from(Or));
      if (!atEnd()) need(";");
    }
    return all;
  }

 private:
  enum Level { Or, And, Not, Comparison, Sum, Product, Sign, Function };
  using Apply = double (*)(double, double);
  struct Operator { const char* sign; Level level; Apply apply; };
  static const std::vector<Operator>& operators() {
    using D = double;
    static const std::vector<Operator> all = {
        {"or", Or, [](D a, D b) -> D { return a != 0 || b != 0; }},
        {"and", And, [](D a, D b) -> D { return a != 0 && b != 0; }},
        {"not", Not, [](D, D b) -> D { return b == 0; }},
        {"<=", Comparison, [](D a, D b) -> D { return a <= b; }},
        {">=", Comparison, [](D a, D b) -> D { return a >= b; }},
        {"==", Comparison, [](D a, D b) -> D { return a == b; }},
        {"!=", Comparison, [](D a, D b) -> D { return a != b; }},
        {"<", Comparison, [](D a, D b) -> D { return a < b; }},
        {">", Comparison, [](D a, D b) -> D { return a > b; }},
        {"+", Sum, [](D a, D b) { return a + b; }},
        {"-", Sum, [](D a, D b) { return a - b; }},
        {"*", Product, [](D a, D b) { return a * b; }},
        {"/", Product, [](D a, D b) { return b == 0 ? 0 : a / b; }},
        {"%", Product, [](D a, D b) {
           D rest = b == 0 ? 0 : std::fmod(a, b);
           return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
         }},
        {"+", Sign, [](D, D b) { return b; }},
        {"-", Sign, [](D, D b) { return 0 - b; }},
        {"min", Function, [](D a, D b) { return a < b ? a : b; }},
        {"max", Function, [](D a, D b) { return a > b ? a : b; }},
        {"abs", Function, [](D a, D) { return std::fabs(a); }},
        {"floor", Function, [](D a, D) { return std::floor(a); }}};
    return all;
  }
  static Formula constant(double value) { return [value](const Keys&) { return value; }; }
  static Formula applied(Apply apply, Formula left, Formula right) {
    return [=](const Keys& keys) { return std::clamp(apply(left(keys), right(keys)), -0x1p53, 0x1p53); };
  }
  Formula from(int level) {
    if (level == Function) return term();
    if (level == Not || level == Sign) {
      Apply prefix = takeOperator(level);
      return prefix ? applied(prefix, constant(0), from(level)) : from(level + 1);
    }
    Formula left = from(level + 1);
    while (Apply infix = takeOperator(level)) left = applied(infix, left, from(level + 1));
    return left;
  }
  Formula term() {
    Apply function = takeOperator(Function);
    if (take("(")) {
      Formula left = from(Or), right = function && take(",") ? from(Or) : constant(0);
      need(")");
      return function ? applied(function, left, right) : left;
    }
    if (function) fail();
    std::string name = word();
    if (name == "true" || name == "false") return constant(name == "true");
    if (!std::isdigit(static_cast<unsigned char>(name[0]))) return [name](const Keys& keys) { return keys.get(name); };
    if (take(".")) name += "." + word();
    if (std::tolower(name.back()) == 'e') name += take("-") ? "-" : (take("+"), "");
    if (!std::isdigit(static_cast<unsigned char>(name.back()))) name += word();
    return constant(BT::convertFromString<double>(name));
  }
  Apply takeOperator(int level) {
    for (const Operator& each : operators()) {
      if (each.level == level && take(each.sign)) return each.apply;
    }
    return nullptr;
  }
  static bool inWord(unsigned char letter) { return std::isalnum(letter) || letter == '_' || letter > 127; }
  bool atEnd() {
    while (std::isspace(static_cast<unsigned char>(text[at]))) at++;
    return at == text.size();
  }
  bool take(const std::string& sign) {
    if (atEnd() || text.compare(at, sign.size(), sign) != 0) return false;
    if (inWord(sign[0]) && inWord(text[at + sign.size()])) return false;
    at += sign.size();
    return true;
  }
  void need(const std::string& sign) {
    if (!take(sign)) fail();
  }
  std::string word() {
    if (atEnd() || !inWord(text[at])) fail();
    size_t start = at;
    while (inWord(text[at])) at++;
    return text.substr(start, at - start);
  }
  void fail() const { throw BT::RuntimeError("cannot read '", text, "' from character ", std::to_string(at + 1)); }
  std::string text;
  size_t at = 0;
};

template <class Base> struct Node : Base {
  Node(const std::string& name, const BT::NodeConfig& config, Game* game)
      : Base(name, config), game(game), keys(config.blackboard) {}
  bool starting() const { return this->status() != Status::RUNNING; }
  template <class T = int> T input(const std::string& port) const {
    auto value = this->template getInput<T>(port);
    if (!value) throw BT::RuntimeError(value.error());
    return value.value();
  }
  std::string text(const std::string& port) const {  // As it is written, even with braces.
    auto given = this->config().input_ports.find(port);
    return given == this->config().input_ports.end() ? "" : given->second;
  }
  Game* game;
  Keys keys;
};
using Action = Node<BT::SyncActionNode>;
using Decorator = Node<BT::DecoratorNode>;
using Control = Node<BT::ControlNode>;

template <Status GoesOn> struct Shuffled : Control {
  using Control::Control;
  static BT::PortsList providedPorts() { return {BT::InputPort<std::vector<double>>("weights")}; }
  Status tick() override {
    if (starting()) {
      bool equal = text("weights").empty();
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

struct Chooser : Control {
  using Control::Control;
  Status run(double chosen) {  // From 0. It fails if there is no such child.
    bool exists = chosen >= 0 && chosen < childrenCount();
    Status result = exists ? children_nodes_[size_t(chosen)]->executeTick() : Status::FAILURE;
    for (size_t index = 0; index < childrenCount(); index++) {
      if (index != chosen || result != Status::RUNNING) haltChild(index);
    }
    return result;
  }
};

struct StudioTimeSelector : Chooser {
  using Chooser::Chooser;
  static BT::PortsList providedPorts() { return {BT::InputPort<std::vector<int>>("lengths")}; }
  Status tick() override {
    int phase = 0;
    int64_t end = 0;
    for (int length : childrenCount() > 1 ? input<std::vector<int>>("lengths") : std::vector<int>()) {
      end += length;
      if (game->time >= end) phase++;
    }
    return run(phase);
  }
};

struct StudioSwitch : Chooser {
  using Chooser::Chooser;
  static BT::PortsList providedPorts() { return {BT::InputPort("on")}; }
  Status tick() override { return run(on(keys) - 1); }
  Formula on = Parser(text("on")).whole();
};

// As Parallel, but the children at the `uncounted` positions, from 0, have no say in the result.
struct StudioParallel : Control {
  using Control::Control;
  static BT::PortsList providedPorts() {
    return {BT::InputPort<int>("successes"), BT::InputPort<int>("failures"), BT::InputPort<std::vector<int>>("uncounted")};
  }
  Status tick() override {
    Status result = run();
    if (result != Status::RUNNING) resetChildren();
    return result;
  }
  Status run() {
    if (starting()) succeeded = failed = 0;
    auto uncounted = input<std::vector<int>>("uncounted");
    int counted = int(childrenCount() - uncounted.size()), successes = input("successes");
    for (int index = 0; index < int(childrenCount()); index++) {
      if (BT::isStatusCompleted(children_nodes_[index]->status())) continue;
      Status result = children_nodes_[index]->executeTick();
      if (result == Status::RUNNING || std::count(uncounted.begin(), uncounted.end(), index)) continue;
      (result == Status::SUCCESS ? succeeded : failed)++;
      if (succeeded >= successes) return Status::SUCCESS;
      if (failed >= input("failures") || counted - failed < successes) return Status::FAILURE;
    }
    return counted ? Status::RUNNING : Status::SUCCESS;
  }
  int succeeded = 0, failed = 0;
};

// Version 3's SequenceStar: it goes on within the tick, and keeps its place after a failure but not a halt.
struct StudioSequenceStar : Control {
  using Control::Control;
  static BT::PortsList providedPorts() { return {}; }
  Status tick() override {
    for (; current < childrenCount(); current++) {
      Status result = children_nodes_[current]->executeTick();
      if (result != Status::RUNNING) haltChild(current);
      if (result == Status::RUNNING || result == Status::FAILURE) return result;
    }
    current = 0;
    return Status::SUCCESS;
  }
  void halt() override {
    current = 0;
    Control::halt();
  }
  size_t current = 0;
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

struct StudioLog : Decorator {
  using Decorator::Decorator;
  static BT::PortsList providedPorts() { return {BT::InputPort("message")}; }
  Status tick() override {
    Status result = child()->executeTick();
    if (game->log) game->log(message(), result);
    return result;
  }
  std::string message() const {  // With the value of each {key}.
    std::string shown = text("message");
    for (size_t end = 0; (end = shown.find('}', end)) != shown.npos; end++) {
      size_t start = shown.rfind('{', end);
      std::string key = start == shown.npos ? "" : shown.substr(start + 1, end - start - 1);
      if (key != "time" && !keys.has(key)) continue;
      char value[32];
      int length = std::snprintf(value, sizeof value, "%.15g", key == "time" ? double(game->time) : keys.get(key));
      shown.replace(start, end + 1 - start, value);
      end = start + length - 1;
    }
    return shown;
  }
};

struct StudioTest : Node<BT::ConditionNode> {
  using Node::Node;
  static BT::PortsList providedPorts() { return {BT::InputPort("that")}; }
  Status tick() override { return that(keys) != 0 ? Status::SUCCESS : Status::FAILURE; }
  Formula that = Parser(text("that")).whole();
};

struct StudioSet : Action {
  using Action::Action;
  static BT::PortsList providedPorts() { return {BT::InputPort("key"), BT::InputPort("to")}; }
  Status tick() override {
    keys.set(text("key"), to(keys));
    return Status::SUCCESS;
  }
  Formula to = Parser(text("to")).whole();
};

// The key that is there while a place in the pool is taken.
inline std::string placeKey(const std::string& goal, int place) { return "studio_" + goal + "#" + std::to_string(place); }

struct StudioSpawn : Action {
  using Action::Action;
  static BT::PortsList providedPorts() { return {BT::InputPort("goal"), BT::InputPort<int>("limit")}; }
  Status tick() override {
    for (int place = 1, limit = input("limit"); place <= limit; place++) {
      if (keys.has(placeKey(text("goal"), place))) continue;
      keys.set(placeKey(text("goal"), place), 1);
      return Status::SUCCESS;
    }
    return Status::FAILURE;
  }
};

struct StudioPlace : Decorator {
  using Decorator::Decorator;
  static BT::PortsList providedPorts() { return {BT::InputPort("goal"), BT::InputPort<int>("place")}; }
  Status tick() override {
    if (keys.has(taken) && child()->executeTick() == Status::RUNNING) return Status::RUNNING;
    keys.board->unset(taken);
    return Status::SUCCESS;
  }
  std::string taken = placeKey(text("goal"), input("place"));
};

// Readies the blackboard, ticks the root and then the places of spawned goals, and ends as the root did.
struct StudioTree : Control {
  using Control::Control;
  static BT::PortsList providedPorts() {
    return {BT::InputPort("keys"), BT::InputPort("inputs"), BT::InputPort("before"), BT::InputPort("after")};
  }
  Status tick() override {
    for (Assignments* defaults : {&own, &inputs}) {
      for (auto& [key, value] : std::exchange(*defaults, {})) {
        if (!keys.has(key)) keys.set(key, value(keys));
      }
    }
    keys.set("time", double(game->time));
    for (auto& [key, value] : before) keys.set(key, value(keys));
    Status result = children_nodes_[0]->executeTick();
    if (result != Status::RUNNING) haltChild(0);
    for (size_t index = 1; index < childrenCount(); index++) children_nodes_[index]->executeTick();
    for (auto& [key, value] : after) keys.set(key, value(keys));
    return result;
  }
  Assignments read(const std::string& port) const { return Parser(text(port)).assignments(); }
  Assignments own = read("keys"), inputs = read("inputs"), before = read("before"), after = read("after");
};

inline void registerStudioNodes(BT::BehaviorTreeFactory& factory, Game& game) {
  factory.registerNodeType<StudioRandomSelector>("StudioRandomSelector", &game);
  factory.registerNodeType<StudioRandomSequence>("StudioRandomSequence", &game);
  factory.registerNodeType<StudioTimeSelector>("StudioTimeSelector", &game);
  factory.registerNodeType<StudioSwitch>("StudioSwitch", &game);
  factory.registerNodeType<StudioParallel>("StudioParallel", &game);
  factory.registerNodeType<StudioSequenceStar>("StudioSequenceStar", &game);
  factory.registerNodeType<StudioRepeat>("StudioRepeat", &game);
  factory.registerNodeType<StudioRetry>("StudioRetry", &game);
  factory.registerNodeType<StudioUntilSuccess>("StudioUntilSuccess", &game);
  factory.registerNodeType<StudioCounter>("StudioCounter", &game);
  factory.registerNodeType<StudioTimeout>("StudioTimeout", &game);
  factory.registerNodeType<StudioDelay>("StudioDelay", &game);
  factory.registerNodeType<StudioCooldown>("StudioCooldown", &game);
  factory.registerNodeType<StudioLog>("StudioLog", &game);
  factory.registerNodeType<StudioTest>("StudioTest", &game);
  factory.registerNodeType<StudioSet>("StudioSet", &game);
  factory.registerNodeType<StudioSpawn>("StudioSpawn", &game);
  factory.registerNodeType<StudioPlace>("StudioPlace", &game);
  factory.registerNodeType<StudioTree>("StudioTree", &game);
}
}  // namespace studio
#endif
