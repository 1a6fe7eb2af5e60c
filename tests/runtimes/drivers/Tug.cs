// The game of tug.cpp.
using BtStudio;

class Tug : Game<int>
{
    double[] won;
    long luck;
    readonly int pull;

    Tug()
    {
        Title = "Tug \"é\"\n"; Players = 2; TickLimit = 300; AgentNoun = "puller";
        Leaves.Action("heave", "", (n, call) =>
        {
            if (++call.Memory[0] < 3) return Status.Running;
            won[n % 2] += call[0] * (call[1] + 1);
            return Status.Success;
        }).Real("by", 0, 1, 0.25).Choice("grip", new[] { "low", "high" }).Remembers(1);
        Leaves.Key("strength", "", Kind.Real, n => (luck + n) / 3.0);
        pull = Leaves.Output("pull", "", Kind.Real, -1, 1, 0);
        BuiltInTree("steady", "heave");
    }

    public override void Reset(long seed, int level) { won = new double[2]; luck = seed % 7; }

    public override bool Step()
    {
        for (int n = 0; n < 4; n++)
        {
            double pulled = Think(n, n % 2, n / 2).Output(pull);
            won[n % 2] += pulled / 4;
        }
        return won[0] + won[1] < 100;
    }

    public override double Score(int player) => won[player];
    public override void Draw() { Line(0, 0, won[0], 1e-7, 1, "red"); Text(1, 2, "go", 3, "blue"); }
    static void Main() => new Tug().Serve();
}
