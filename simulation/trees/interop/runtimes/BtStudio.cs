// BT Studio's runtime for C# 7. It needs no other file.
//
//   var leaves = new BtStudio.Leaves<Guard>();
//   leaves.Condition("sees", "Whether the thief is in sight.", (guard, call) => ...);
//   var tree = new BtStudio.Tree<Guard>(text, leaves);  // The text of `bt-studio convert --to runtime`.
//   var agent = new BtStudio.Agent<Guard>(tree, seed);  // One for each guard.
//   agent.Tick(guard);                                  // Once a game tick. It allocates nothing.
//
// Agents share nothing that changes, so they can tick on different threads. To evolve trees against your game,
// extend Game, at the end of this file.

using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Net;
using System.Net.Sockets;
using System.Text;

namespace BtStudio
{
    public enum Status { Success, Failure, Running }

    public enum Kind { Bool, Int, Real, Choice }

    /// <summary>What a leaf is given.</summary>
    public struct Call
    {
        internal double[] Values;

        /// <summary>An argument, in the order declared. A choice is its index, and true is 1.</summary>
        public double this[int index] => Values[index];

        /// <summary>What the leaf remembers: zero when it starts, and kept while it is running.</summary>
        public LeafMemory Memory;
    }

    public struct LeafMemory
    {
        internal double[] Slots;
        internal int First, Count;

        public double this[int index] { get { return Slots[At(index)]; } set { Slots[At(index)] = value; } }

        int At(int index)
        {
            if (index < 0 || index >= Count) throw new IndexOutOfRangeException($"a leaf that uses Memory[{index}] needs Remembers({index + 1})");
            return First + index;
        }
    }

    /// <summary>A tree is damaged or newer than this runtime, or needs what the game lacks.</summary>
    public sealed class TreeException : Exception
    {
        public TreeException(string message) : base(message) { }
    }

    sealed class Argument
    {
        public string Name;
        public Kind Kind;
        public double Low, High, Usual;
        public string[] Words;
    }

    public sealed class Leaf<TActor>
    {
        internal string Name, Help;
        internal bool IsAction;
        internal Func<TActor, Call, Status> Run;
        internal readonly List<Argument> Arguments = new List<Argument>();
        internal int Memory;

        public Leaf<TActor> Integer(string name, double low, double high, double usual) => With(name, Kind.Int, low, high, usual);
        public Leaf<TActor> Real(string name, double low, double high, double usual) => With(name, Kind.Real, low, high, usual);
        public Leaf<TActor> Boolean(string name, bool usual) => With(name, Kind.Bool, 0, 1, usual ? 1 : 0);
        public Leaf<TActor> Choice(string name, string[] words, int usual = 0) => With(name, Kind.Choice, 0, words.Length - 1, usual, words);
        public Leaf<TActor> Remembers(int numbers) { Memory = numbers; return this; }

        Leaf<TActor> With(string name, Kind kind, double low, double high, double usual, params string[] words)
        {
            Arguments.Add(new Argument { Name = name, Kind = kind, Low = low, High = high, Usual = usual, Words = words });
            return this;
        }

        // As in "flee(steps,way=left|right)".
        internal string Signature =>
            Name + "(" + string.Join(",", Arguments.Select(each => each.Name + (each.Words.Length > 0 ? "=" : "") + string.Join("|", each.Words))) + ")";
    }

    sealed class Key<TActor>
    {
        public string Name, Help;
        public Kind Kind;
        public Func<TActor, double> Read;  // An output has none.
        public double Low, High, Rest;
    }

    /// <summary>All that a game offers to trees. An actor is whatever a tree is ticked for.</summary>
    public sealed class Leaves<TActor>
    {
        internal readonly List<Leaf<TActor>> All = new List<Leaf<TActor>>();
        internal readonly List<Key<TActor>> Keys = new List<Key<TActor>>();

        public Leaf<TActor> Condition(string name, string help, Func<TActor, Call, bool> holds) =>
            Add(name, help, false, (actor, call) => holds(actor, call) ? Status.Success : Status.Failure);

        public Leaf<TActor> Action(string name, string help, Func<TActor, Call, Status> run) => Add(name, help, true, run);

        /// <summary>A value that trees' expressions can read.</summary>
        public void Key(string name, string help, Kind kind, Func<TActor, double> read) =>
            Keys.Add(new Key<TActor> { Name = name, Help = help, Kind = kind, Read = read });

        /// <summary>A part of the move, which trees set. It is `rest` before each tick. Give the result to Agent.Output.</summary>
        public int Output(string name, string help, Kind kind, double low, double high, double rest)
        {
            Keys.Add(new Key<TActor> { Name = name, Help = help, Kind = kind, Low = low, High = high, Rest = rest });
            return Keys.Count - 1;
        }

        Leaf<TActor> Add(string name, string help, bool isAction, Func<TActor, Call, Status> run)
        {
            All.Add(new Leaf<TActor> { Name = name, Help = help, IsAction = isAction, Run = run });
            return All[All.Count - 1];
        }
    }

    enum Operation
    {
        RunLeaf, Sense, Begin, Resume, Suspend, Clear, Count, Draw, Mark,
        Less, AtMost, Equal, Unequal, Add, Subtract, Multiply, Divide, Remainder, Least, Most, Floor, Size,
    }

    // One small step of a tick. It names the next row for each status, and rows 0 to 2 are the statuses themselves.
    sealed class Row
    {
        public const int First = 3, Now = 2, Ticks = 3, Owner = 5, FirstKey = 8, MostItems = 1 << 22;
        public const double Largest = 9007199254740992.0;

        public Operation Operation;
        public int[] Next;
        public int Slot, A, B;
        public double X, Y;
        public double[] Args;

        public static double Within(double value, double low, double high) => value < low ? low : value > high ? high : value;
        public static double Finite(double value) => double.IsNaN(value) ? 0 : Within(value, -Largest, Largest);
    }

    // Words between spaces, and a checksum of them.
    sealed class Reader
    {
        readonly string[] words;
        int at;
        long sum;

        public Reader(string text) { words = text.TrimStart('\uFEFF').Split(new[] { ' ', '\t', '\r', '\n' }, StringSplitOptions.RemoveEmptyEntries); }

        public static void Expect(bool holds) { if (!holds) throw new TreeException("this tree's file is damaged"); }

        public string Word()
        {
            string word = at < words.Length ? words[at++] : "";
            foreach (byte each in Encoding.UTF8.GetBytes(word)) Count(each);
            return word;
        }

        public long Whole(long low, long high)
        {
            long value = 0;
            Expect(at < words.Length && long.TryParse(words[at++], NumberStyles.AllowLeadingSign, CultureInfo.InvariantCulture, out value));
            Expect(low <= value && value <= high);
            Count(value);
            return value;
        }

        public int Below(int limit) => (int)Whole(0, limit - 1);
        public int Items(int least) => (int)Whole(least, words.Length);
        public double Real() => Whole(-(1L << 53), 1L << 53) * Math.Pow(2, Whole(-1074, 970));
        public void End() { Whole(sum, sum); Expect(at == words.Length); }
        void Count(long value) { sum = (sum * 257 + value % 1000000007 + 1000000007) % 1000000007; }
    }

    public sealed class Tree<TActor>
    {
        internal readonly Key<TActor>[] Offered;
        internal readonly List<string> Names = new List<string>();  // Of the blackboard's keys, by slot.
        internal readonly List<double> Defaults = new List<double>();
        internal readonly int[] Outputs;  // For each of the game's keys, its slot if it is an output here.
        internal readonly Leaf<TActor>[] Leaves;
        internal readonly Row[] Rows;
        internal readonly int Slots, Marks;
        readonly List<int> sensed = new List<int>();  // For each of Names, the game's key that is read into it.
        readonly List<string> lacking = new List<string>();
        readonly List<int> memories = new List<int>(), arguments = new List<int>();  // Of each leaf.

        /// <exception cref="TreeException">The text is damaged or newer, or needs what `leaves` lacks.</exception>
        public Tree(string text, Leaves<TActor> leaves)
        {
            var input = new Reader(text ?? "");
            if (input.Word() != "bt-studio-tree") throw new TreeException("this is not a tree from `bt-studio convert --to runtime`");
            if (input.Whole(1, Row.MostItems) > 1) throw new TreeException("this tree is of a newer version: update the runtime");
            Slots = (int)input.Whole(Row.FirstKey, Row.MostItems);
            Offered = leaves.Keys.ToArray();
            Outputs = new int[Offered.Length];
            for (int left = input.Items(0); left > 0; left--) ReadKey(input.Word(), input.Word(), input.Real());
            Reader.Expect(Row.FirstKey + Names.Count <= Slots);
            Leaves = new Leaf<TActor>[input.Items(0)];
            for (int n = 0; n < Leaves.Length; n++) Leaves[n] = ReadLeaf(input, leaves);
            Rows = new Row[Row.First + input.Items(1)];
            for (int n = Row.First; n < Rows.Length; n++) Rows[n] = ReadRow(input);
            Marks = Rows.Count(row => row != null && row.Operation == Operation.Mark);
            input.End();
            if (lacking.Count > 0) throw new TreeException(string.Join("; ", lacking));
        }

        void ReadKey(string role, string name, double first)
        {
            int key = Array.FindIndex(Offered, each => each.Name == name && role == (each.Read != null ? "key" : "output"));
            if (key < 0 && role != "own") lacking.Add($"the game has no {role} '{name}'");
            if (key >= 0 && role == "output") Outputs[key] = Row.FirstKey + Names.Count;
            sensed.Add(role == "key" ? key : -1);
            Names.Add(name);
            Defaults.Add(first);
        }

        Leaf<TActor> ReadLeaf(Reader input, Leaves<TActor> leaves)
        {
            string signature = input.Word(), name = signature.Split('(')[0];
            int memory = input.Below(Slots), count = input.Below(13);
            var leaf = leaves.All.Find(each => each.Name == name);
            if (leaf == null) lacking.Add($"the game has no leaf '{name}'");
            else if (leaf.Signature != signature || leaf.Arguments.Count != count)
                lacking.Add($"the tree has {signature}, but the game has {leaf.Signature}");
            else if (leaf.Memory > memory) lacking.Add($"the leaf '{name}' remembers more than the tree allows for");
            memories.Add(memory);
            arguments.Add(count);
            return leaf;
        }

        Row ReadRow(Reader input)
        {
            var row = new Row { Operation = (Operation)input.Below((int)Operation.Size + 1) };
            row.Next = new[] { input.Below(Rows.Length), input.Below(Rows.Length), input.Below(Rows.Length) };
            row.Slot = input.Below(Slots);
            if (row.Operation == Operation.RunLeaf)
            {
                row.A = input.Below(Leaves.Length);
                Reader.Expect(row.Slot + memories[row.A] <= Slots);
                row.Args = new double[arguments[row.A]];
                for (int n = 0; n < row.Args.Length; n++)
                {
                    row.Args[n] = input.Real();
                    var wanted = lacking.Count == 0 ? Leaves[row.A].Arguments[n] : null;
                    if (wanted != null && (row.Args[n] < wanted.Low || row.Args[n] > wanted.High))
                        lacking.Add($"the tree gives '{Leaves[row.A].Name}' a value for {wanted.Name} that is out of range");
                }
            }
            else if (row.Operation == Operation.Sense)
            {
                Reader.Expect(row.Slot >= Row.FirstKey && row.Slot < Row.FirstKey + sensed.Count);
                row.A = sensed[row.Slot - Row.FirstKey];
                Reader.Expect(row.A >= 0 || lacking.Count > 0);
            }
            else
            {
                int limit = row.Operation == Operation.Mark ? Row.MostItems : row.Operation == Operation.Draw ? Slots - row.Slot : Slots;
                row.A = input.Below(row.Operation == Operation.Clear ? limit + 1 : limit);
                row.B = input.Below(Slots);
                row.X = input.Real();
                row.Y = input.Real();
            }
            return row;
        }
    }

    /// <summary>One actor's progress through a tree.</summary>
    public sealed class Agent<TActor>
    {
        const ulong GoldenStep = 0x9E3779B97F4A7C15;

        /// <summary>What the next tick's timers and expressions see. Each tick adds 1.</summary>
        public long Time;

        internal readonly List<double> Log;  // For the studio: the nodes that ran in the last tick of a traced tree.
        internal List<double> Acted;  // For the studio: gets the row of each action that did not fail.
        readonly Tree<TActor> tree;
        readonly double[] memory;
        ulong stream;

        /// <summary>Agents with the same seed and another number draw other random orders.</summary>
        public Agent(Tree<TActor> tree, long seed = 0, int number = 1)
        {
            this.tree = tree;
            memory = new double[tree.Slots];
            memory[Row.Owner] = number;
            tree.Defaults.CopyTo(memory, Row.FirstKey);
            Log = new List<double>(3 * tree.Marks);
            stream = unchecked(Mixed(Mixed((ulong)seed + GoldenStep) - (ulong)number - 1));
        }

        public Status Tick(TActor actor)
        {
            for (int n = 0; n < tree.Outputs.Length; n++)
                if (tree.Outputs[n] > 0) memory[tree.Outputs[n]] = tree.Offered[n].Rest;
            Log.Clear();
            int at = Row.First;
            // The studio writes no tree that takes this many steps, so the limit only ends a forged loop.
            for (long steps = 16L * tree.Rows.Length; at >= Row.First && steps > 0; steps--)
            {
                Row row = tree.Rows[at];
                if (row.Operation != Operation.RunLeaf)
                {
                    at = row.Next[Follow(row, actor) ? 0 : 1];
                    continue;
                }
                var leaf = tree.Leaves[row.A];
                var own = new LeafMemory { Slots = memory, First = row.Slot, Count = leaf.Memory };
                Status status = leaf.Run(actor, new Call { Values = row.Args, Memory = own });
                if (Acted != null && leaf.IsAction && status != Status.Failure) Acted.Add(at);
                at = row.Next[(int)status];
            }
            Time++;
            return at < Row.First ? (Status)at : Status.Failure;
        }

        /// <summary>What the last tick made of a part of the move, within its range.</summary>
        public double Output(int number)
        {
            var key = tree.Offered[number];
            return tree.Outputs[number] > 0 ? Row.Within(memory[tree.Outputs[number]], key.Low, key.High) : key.Rest;
        }

        /// <summary>An entry of the blackboard.</summary>
        public double this[string name]
        {
            get { return memory[SlotOf(name)]; }
            set { memory[SlotOf(name)] = Row.Finite(value); }
        }

        public double[] Blackboard() => memory.Skip(Row.FirstKey).Take(tree.Names.Count).ToArray();

        int SlotOf(string name)
        {
            int index = tree.Names.IndexOf(name);
            if (index < 0) throw new KeyNotFoundException($"the tree has no key '{name}'");
            return Row.FirstKey + index;
        }

        bool Follow(Row row, TActor actor)
        {
            switch (row.Operation)
            {
                case Operation.Sense: memory[row.Slot] = Row.Finite(tree.Offered[row.A].Read(actor)); return true;
                case Operation.Begin: memory[Row.Now] = Time; memory[Row.Ticks]++; return true;
                case Operation.Resume: return memory[row.Slot] == memory[Row.Ticks];
                case Operation.Suspend: memory[row.Slot] = memory[Row.Ticks] + 1; memory[row.A] = row.X; return true;
                case Operation.Clear: Array.Clear(memory, row.Slot, Math.Max(row.A - row.Slot, 0)); return true;
                case Operation.Count: return ++memory[row.Slot] >= row.X;
                case Operation.Draw: return Draw(row.Slot, row.A);
                case Operation.Mark:
                    if (Log.Count < 3 * tree.Marks) { Log.Add(row.A); Log.Add(row.B); Log.Add(memory[row.B]); }
                    return true;
                default:
                    double value = Calculate(row.Operation, memory[row.A] + row.X, memory[row.B] + row.Y);
                    return (memory[row.Slot] = Row.Within(value, -Row.Largest, Row.Largest)) != 0;
            }
        }

        static double Calculate(Operation operation, double left, double right)
        {
            switch (operation)
            {
                case Operation.Less: return left < right ? 1 : 0;
                case Operation.AtMost: return left <= right ? 1 : 0;
                case Operation.Equal: return left == right ? 1 : 0;
                case Operation.Unequal: return left != right ? 1 : 0;
                case Operation.Add: return left + right;
                case Operation.Subtract: return left - right;
                case Operation.Multiply: return left * right;
                case Operation.Divide: return right != 0 ? left / right : 0;
                case Operation.Remainder:
                    double rest = right != 0 ? left % right : 0;
                    return rest != 0 && (rest < 0) != (right < 0) ? rest + right : rest;
                case Operation.Least: return left < right ? left : right;
                case Operation.Most: return left > right ? left : right;
                case Operation.Floor: return Math.Floor(left);
                default: return Math.Abs(left);
            }
        }

        // Take one of the `count` weights after `slot`, by weight, and put its index in `slot`.
        bool Draw(int slot, int count)
        {
            double total = 0;
            for (int n = 0; n < count; n++) total += memory[slot + 1 + n];
            if (total == 0) return false;
            stream = unchecked(stream + GoldenStep);
            double left = total * ((Mixed(stream) >> 11) / Row.Largest);
            int chosen = 0;
            for (int n = 0; n < count && left >= 0; n++)
                if (memory[slot + 1 + n] > 0) { chosen = n; left -= memory[slot + 1 + n]; }
            memory[slot] = chosen;
            memory[slot + 1 + chosen] = 0;
            return true;
        }

        static ulong Mixed(ulong bits)
        {
            bits = unchecked((bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9);
            bits = unchecked((bits ^ (bits >> 27)) * 0x94D049BB133111EB);
            return bits ^ (bits >> 31);
        }
    }

    // -----------------------------------------------------------------------------------------------------------
    // The harness, for evolving against your game. A game that only plays trees needs nothing below.

    /// <summary>Fill in the declarations and Leaves, write Reset, Step and Score, and call Serve.</summary>
    public abstract class Game<TActor>
    {
        public string Title = "My game";
        public int Players = 1;  // In a game of 2, the higher score wins.
        public int TickLimit = 1000, TicksPerSecond = 10;
        public bool Repeats = true;  // Whether the same seed, level and trees always give the same game.
        public string AgentNoun = "";  // Such as "guard", if a player has several agents.
        public double Width = 100, Height = 100;
        public string[] Levels = { };
        public readonly Leaves<TActor> Leaves = new Leaves<TActor>();

        const string PortOption = "--bt-studio-port=";
        readonly List<string> trees = new List<string>(), featureNames = new List<string>();
        readonly List<Func<int, double>> features = new List<Func<int, double>>();
        readonly List<Agent<TActor>>[] agents = { new List<Agent<TActor>>(), new List<Agent<TActor>>() };
        readonly List<string> thoughts = new List<string>(), shapes = new List<string>();
        Tree<TActor>[] seated;
        long gameSeed;
        int now;
        bool over, watched, traced, drawn;

        public abstract void Reset(long seed, int level);

        /// <summary>Call Think for each actor and play one tick. False once the game is over.</summary>
        public abstract bool Step();

        public abstract double Score(int player);

        /// <summary>For replays: call Rect, Circle, Line and Text.</summary>
        public virtual void Draw() { }

        /// <summary>A tree in the studio's language. The first is the baseline.</summary>
        public void BuiltInTree(string name, string text) => trees.Add(Fields("name", Json(name), "text", Json(text)));

        /// <summary>A number for timelines, given the player.</summary>
        public void Feature(string name, Func<int, double> read) { featureNames.Add(name); features.Add(read); }

        /// <summary>Play a whole game, as the studio does, and return its ticks. Then ask for the score.</summary>
        public int Play(Tree<TActor> first, Tree<TActor> second, long seed, int level = 0)
        {
            Start(first, second, seed, level);
            while (Advance(TickLimit)) { }
            return now;
        }

        /// <summary>Answer the studio: on the port that it gives, or else on standard input and output.</summary>
        public void Serve()
        {
            string port = Environment.GetCommandLineArgs().FirstOrDefault(each => each.StartsWith(PortOption, StringComparison.Ordinal));
            Stream input, output;
            if (port == null) { input = Console.OpenStandardInput(); output = Console.OpenStandardOutput(); }
            else
            {
                var client = new TcpClient { NoDelay = true };
                client.Connect(IPAddress.Loopback, int.Parse(port.Substring(PortOption.Length)));
                input = output = client.GetStream();
            }
            var reader = new StreamReader(input, Encoding.UTF8);
            var writer = new StreamWriter(output, new UTF8Encoding(false), 1 << 16) { NewLine = "\n" };
            if (port != null) writer.WriteLine(Environment.GetEnvironmentVariable("BT_STUDIO_PROGRAM_SECRET"));
            writer.WriteLine(Hello());
            writer.Flush();
            var flushed = System.Diagnostics.Stopwatch.StartNew();
            for (string request; (request = reader.ReadLine()) != null; writer.Flush())
                Answer(request, reply =>
                {
                    writer.WriteLine(reply);
                    if (flushed.ElapsedMilliseconds > 200) { writer.Flush(); flushed.Restart(); }
                });
        }

        /// <summary>With Answer, the whole protocol, for an engine that carries the lines itself.</summary>
        public string Hello()
        {
            Func<Argument, string> argument = each => Fields(
                "name", Json(each.Name), "type", Json(each.Kind), "low", Json(each.Low), "high", Json(each.High),
                "default", Json(each.Usual), "words", Items(each.Words.Select(Json)));
            var leaves = Leaves.All.Select(each => Fields(
                "name", Json(each.Name), "kind", Json(each.IsAction ? "action" : "condition"), "help", Json(each.Help),
                "memory", Json(each.Memory), "arguments", Items(each.Arguments.Select(argument))));
            var keys = Leaves.Keys.Select(each => Fields(
                "name", Json(each.Name), "help", Json(each.Help), "type", Json(each.Kind),
                "output", each.Read != null ? "null" : Json(new[] { each.Low, each.High, each.Rest })));
            return Fields(
                "format", Json("bt-studio-program"), "version", "1", "title", Json(Title), "players", Json(Players),
                "tick_limit", Json(TickLimit), "ticks_per_second", Json(TicksPerSecond), "repeats", Repeats ? "true" : "false",
                "agent_noun", Json(AgentNoun), "size", Json(new[] { Width, Height }), "levels", Items(Levels.Select(Json)),
                "trees", Items(trees), "features", Items(featureNames.Select(Json)), "leaves", Items(leaves), "keys", Items(keys));
        }

        public void Answer(string request, Action<string> send)
        {
            Tree<TActor> own, other;
            try
            {
                own = new Tree<TActor>(Field(request, "tree"), Leaves);
                other = Players == 2 ? new Tree<TActor>(Field(request, "opponent"), Leaves) : null;
            }
            catch (TreeException error) { send(Fields("error", Json(error.Message))); return; }
            long[] seeds = Numbers(request, "seeds"), levels = Numbers(request, "levels"), sides = Numbers(request, "sides");
            long limit = Numbers(request, "ticks")[0], every = Numbers(request, "every")[0];
            watched = every > 0;
            traced = Field(request, "trace") == "true";
            drawn = Field(request, "shapes") == "true";
            for (int n = 0; n < seeds.Length; n++)
            {
                Start(sides[n] == 0 ? own : other, sides[n] == 0 ? other : own, seeds[n], (int)levels[n]);
                if (watched) send(Frame());
                for (bool going = true; going;)
                {
                    going = Advance(limit);
                    if (watched && (!going || now % every == 0)) send(Frame());
                }
                send(Fields(
                    "seed", Json(seeds[n]), "ticks", Json(now), "over", over ? "true" : "false",
                    "scores", Json(Enumerable.Range(0, Players).Select(Score))));
            }
            watched = traced = drawn = false;
        }

        /// <summary>Tick the player's tree for one of its agents, each at most once a step. Both count from 0.</summary>
        protected Agent<TActor> Think(TActor actor, int player = 0, int number = 0)
        {
            var own = agents[player];
            while (own.Count <= number) own.Add(new Agent<TActor>(seated[player], gameSeed, 1 + player + 2 * own.Count));
            own[number].Time = now;
            if (watched) Watch(own[number], actor, player, number);
            else own[number].Tick(actor);
            return own[number];
        }

        // x runs right and y down, colours are as in CSS, and later shapes lie on top.
        protected void Rect(double x, double y, double width, double height, string colour) => Shape("rect", colour, x, y, width, height);
        protected void Circle(double x, double y, double radius, string colour) => Shape("circle", colour, x, y, radius);
        protected void Line(double x, double y, double toX, double toY, double width, string colour) => Shape("line", colour, x, y, toX, toY, width);
        protected void Text(double x, double y, string words, double size, string colour) =>
            shapes.Add(Items(new[] { Json("text"), Json(x), Json(y), Json(words), Json(size), Json(colour) }));

        void Shape(string kind, string colour, params double[] values) =>
            shapes.Add($"[{Json(kind)},{string.Join(",", values.Select(Json))},{Json(colour)}]");

        void Start(Tree<TActor> first, Tree<TActor> second, long seed, int level)
        {
            seated = new[] { first, second };
            gameSeed = seed;
            now = 0;
            foreach (var each in agents) each.Clear();
            thoughts.Clear();
            Reset(seed, level);
        }

        bool Advance(long limit)
        {
            thoughts.Clear();
            over = !Step();
            return ++now < limit && !over;
        }

        void Watch(Agent<TActor> agent, TActor actor, int player, int number)
        {
            double[] keys = Leaves.Keys.Select(key => key.Read != null ? Row.Finite(key.Read(actor)) : 0).ToArray();
            agent.Acted = new List<double>();
            agent.Tick(actor);
            for (int n = 0; n < keys.Length; n++)
                if (Leaves.Keys[n].Read == null) keys[n] = agent.Output(n);
            thoughts.Add(Fields(
                "player", Json(player), "agent", Json(number), "keys", Json(keys), "acted", Json(agent.Acted),
                "log", Json(agent.Log), "blackboard", traced ? Json(agent.Blackboard()) : "[]"));
        }

        string Frame()
        {
            var figures = Enumerable.Range(0, Players).Select(player => Json(new[] { Score(player) }.Concat(features.Select(read => read(player)))));
            shapes.Clear();
            if (drawn) Draw();
            return Fields("figures", Items(figures), "agents", Items(thoughts), "shapes", Items(shapes));
        }

        static string Json(double value) =>
            double.IsNaN(value) || double.IsInfinity(value) ? "null" : value.ToString("G17", CultureInfo.InvariantCulture);
        static string Json(string text) =>
            "\"" + string.Concat(text.Select(each => each < ' ' || each == '"' || each == '\\' ? $"\\u{(int)each:x4}" : each.ToString())) + "\"";
        static string Json(Kind kind) => Json(kind.ToString().ToLowerInvariant());
        static string Json(IEnumerable<double> values) => Items(values.Select(Json));
        static string Items(IEnumerable<string> items) => "[" + string.Join(",", items) + "]";
        static string Fields(params string[] pairs) =>
            "{" + string.Join(",", Enumerable.Range(0, pairs.Length / 2).Select(n => $"\"{pairs[2 * n]}\":{pairs[2 * n + 1]}")) + "}";

        // A request is flat and has no escapes. This gives a field's text, list or number, without quotes or brackets.
        static string Field(string request, string name)
        {
            int at = request.IndexOf($"\"{name}\":", StringComparison.Ordinal);
            if (at < 0) return "";
            at += name.Length + 3;
            string ends = request[at] == '"' ? "\"" : request[at] == '[' ? "]" : ",}";
            if (ends.Length == 1) at++;
            return request.Substring(at, request.IndexOfAny(ends.ToCharArray(), at) - at);
        }

        static long[] Numbers(string request, string name) =>
            Field(request, name).Split(new[] { ',' }, StringSplitOptions.RemoveEmptyEntries).Select(long.Parse).ToArray();
    }
}
