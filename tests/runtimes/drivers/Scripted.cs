// Ticks each case of the file that it is given. tests/runtimes/cases.py describes both ends.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using BtStudio;

class Script
{
    readonly long[] values = new long[9];
    readonly List<double> calls = new List<double>(1 << 20);

    Status Note(int leaf, double detail = 0) { calls.Add(leaf); calls.Add(detail); return (Status)values[leaf]; }

    static string Bits(IEnumerable<double> values) => string.Join(" ", values.Select(BitConverter.DoubleToInt64Bits)) + "|";

    static void Main(string[] arguments)
    {
        var leaves = new Leaves<Script>();
        foreach (int n in Enumerable.Range(0, 6)) leaves.Action("abcdef".Substring(n, 1), "", (own, call) => own.Note(n));
        leaves.Condition("g", "", (own, call) => own.Note(6) == Status.Success);
        leaves.Action("zielé", "", (own, call) => own.Note(7, call[1] + call[0] + call[2] + call[3]))
            .Integer("steps", 0, 9, 1).Real("share", -1, 1, 0).Choice("way", new[] { "left", "right" }).Boolean("fast", false);
        leaves.Action("walk", "", (own, call) =>
        {
            own.Note(8);
            return ++call.Memory[0] == 3 ? Status.Success : Status.Running;
        }).Remembers(1);
        leaves.Key("x", "", Kind.Int, own => own.values[8]);
        int steer = leaves.Output("steer", "", Kind.Real, -1, 2, 0.5);

        var script = new Script();
        string[] parts = System.Text.Encoding.UTF8.GetString(File.ReadAllBytes(arguments[0])).Split('\f');
        using (var output = new StreamWriter(Console.OpenStandardOutput()))
            for (int n = 1; n < parts.Length; n++, output.WriteLine())
            {
                Tree<Script> tree;
                string text = parts[n - 1].Substring(n > 1 ? parts[n - 1].IndexOf('\n') + 1 : 0);
                try { tree = new Tree<Script>(text, leaves); }
                catch (TreeException error) { output.Write("refused: " + error.Message); continue; }
                long[] numbers = parts[n].Split('\n')[0].Split(' ').Select(long.Parse).ToArray();
                var agent = new Agent<Script>(tree, numbers[0], (int)numbers[1]);
                var rehearsal = new Agent<Script>(tree, numbers[0], (int)numbers[1]);  // Mono allocates as it compiles.
                if (tree.Names.Contains("given")) agent["given"] = 7;
                for (int tick = 0; tick < numbers[2]; tick++)
                {
                    Array.Copy(numbers, 3 + 9 * tick, script.values, 0, 9);
                    rehearsal.Tick(script);
                    script.calls.Clear();
                    long before = GC.GetAllocatedBytesForCurrentThread();
                    Status status = agent.Tick(script);
                    long allocated = GC.GetAllocatedBytesForCurrentThread() - before;
                    output.Write(Bits(new[] { (int)status, agent.Output(steer), allocated }));
                    output.Write(Bits(script.calls) + Bits(agent.Blackboard()) + Bits(agent.Log));
                }
            }
    }
}
