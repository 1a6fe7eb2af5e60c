// Ticks each case of the file that it is given. tests/runtimes/cases.py describes both ends.
#include <cstring>
#include <fstream>
#include <sstream>

#include "bt_studio.hpp"

using namespace bt_studio;

static size_t allocations = 0;
void* operator new(size_t size) { return allocations++, std::malloc(size); }
void operator delete(void* place) noexcept { std::free(place); }
void operator delete(void* place, size_t) noexcept { std::free(place); }

struct Script {
  int values[9];
  std::vector<double> calls;
  Status note(int leaf, double detail = 0) { return calls.insert(calls.end(), {double(leaf), detail}), Status(values[leaf]); }
};

static void print(const std::vector<double>& values) {
  for (double each : values) {
    long long bits;
    std::memcpy(&bits, &each, sizeof bits);
    std::printf("%lld ", bits);
  }
  std::printf("|");
}

int main(int, char** arguments) {
  Leaves<Script> leaves;
  for (int n = 0; n < 6; n++) leaves.action({char('a' + n)}, "", [n](Script& script, Call) { return script.note(n); });
  leaves.condition("g", "", [](Script& script, Call) { return script.note(6) == Status::Success; });
  leaves.action("zielé", "", [](Script& script, Call call) { return script.note(7, call.args[1] + call.args[0] + call.args[2] + call.args[3]); })
      .integer("steps", 0, 9, 1).real("share", -1, 1, 0).choice("way", {"left", "right"}).boolean("fast", false);
  leaves.action("walk", "", [](Script& script, Call call) {
    script.note(8);
    return ++call.memory[0] == 3 ? Status::Success : Status::Running;
  }).remembers(1);
  leaves.key("x", "", Type::Int, [](Script& script) { return script.values[8]; });
  int steer = leaves.output("steer", "", Type::Real, -1, 2, 0.5);

  std::ifstream cases(arguments[1]);
  Script script;
  script.calls.reserve(1 << 20);
  for (std::string text, line; std::getline(cases, text, '\f') && std::getline(cases, line); std::printf("\n")) {
    Tree<Script> tree;
    if (!tree.read(text, leaves)) std::printf("refused: %s", tree.error().c_str());
    std::istringstream numbers(line);
    long long seed, number, ticks;
    numbers >> seed >> number >> ticks;
    Agent<Script> agent(tree, seed, int(number));
    if (!tree.error().empty() && agent.tick(script) == Status::Failure) continue;
    if (double* entry = agent.entry("given")) *entry = 7;
    while (ticks--) {
      for (int& each : script.values) numbers >> each;
      script.calls.clear();
      size_t before = allocations;
      Status status = agent.tick(script);
      double allocated = double(allocations - before);
      print({double(status), agent.output(steer), allocated}), print(script.calls), print(agent.blackboard()), print(agent.log);
    }
  }
}
