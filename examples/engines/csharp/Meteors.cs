// Meteors: a ship catches falling gems, and dodges rocks or shields itself from them.
//
//   mono Meteors.exe                     answers the studio
//   mono Meteors.exe TREE.txt SEED...    plays a tree by itself, a game for each seed
using System;
using System.IO;
using BtStudio;

class Meteor
{
    public int X, Left, Total;  // It lands in Left ticks, of the Total that its fall takes.
    public bool IsGem;
}

class Ship
{
    public const int Columns = 40, Rows = 30, MostEnergy = 60, ShieldCost = 6, Never = 99;

    public int X = Columns / 2, Lives = 15, Energy = MostEnergy, Points, Move;
    public bool Shielded;
    public readonly Meteor[] Meteors = new Meteor[40];

    // Ticks until a rock hits a ship in that column.
    public int Danger(int column)
    {
        int soonest = Never;
        foreach (var each in Meteors)
            if (!each.IsGem && Math.Abs(each.X - column) <= 1 && each.Left < soonest) soonest = each.Left;
        return soonest;
    }

    // The next gem to land, of those that the ship can reach in time and within so many columns.
    public Meteor Gem(int reach)
    {
        Meteor next = null;
        foreach (var each in Meteors)
        {
            int steps = Math.Abs(each.X - X) - 1;
            if (each.IsGem && steps <= reach && steps <= each.Left && (next == null || each.Left < next.Left)) next = each;
        }
        return next;
    }

    public Status Chase(int reach)
    {
        var next = Gem(reach);
        if (next == null) return Status.Failure;
        Move = next.X > X + 1 ? 1 : next.X < X - 1 ? -1 : 0;
        return Status.Success;
    }

    // Head for the nearest column that no rock hits within so many ticks.
    public Status Dodge(int ticks)
    {
        for (int steps = 0; steps <= 3; steps++)
            for (int way = -1; way <= 1; way += 2)
            {
                int column = X + way * steps;
                if (column < 0 || column >= Columns || Danger(column) <= ticks) continue;
                Move = steps > 0 ? way : 0;
                return Status.Success;
            }
        return Status.Failure;
    }

    public Status Shield()
    {
        if (Energy < ShieldCost) return Status.Failure;
        Shielded = true;
        return Status.Success;
    }
}

class Meteors : Game<Ship>
{
    Ship ship;
    long chance;
    int gemShare;

    Meteors()
    {
        Title = "Meteors";
        TickLimit = 600;
        TicksPerSecond = 20;
        Width = Ship.Columns;
        Height = Ship.Rows + 2;
        Levels = new[] { "calm", "storm" };
        Leaves.Condition("rockWithin", "A rock will hit the ship within so many ticks.", (own, call) => own.Danger(own.X) <= call[0])
            .Integer("ticks", 1, 20, 4);
        Leaves.Condition("gemWithin", "The ship can catch a gem within so many columns.", (own, call) => own.Gem((int)call[0]) != null)
            .Integer("columns", 0, 20, 5);
        Leaves.Action("chase", "Head for the next gem to land within so many columns.", (own, call) => own.Chase((int)call[0]))
            .Integer("columns", 0, 20, 10);
        Leaves.Action("dodge", "Head for a column that is safe for so many ticks.", (own, call) => own.Dodge((int)call[0]))
            .Integer("ticks", 1, 20, 4);
        Leaves.Action("shield", "Spend energy to stand still and be safe for this tick.", (own, call) => own.Shield());
        Leaves.Key("energy", "What is left for the shield.", Kind.Int, own => own.Energy);
        Leaves.Key("lives", "How many more rocks the ship can take.", Kind.Int, own => own.Lives);
        Feature("column", player => ship.X);
        BuiltInTree("written", @"
            # Shields itself at the last moment, dodges before that, and otherwise catches gems.
            selector
              sequence
                rockWithin(ticks=1)
                shield
              sequence
                rockWithin(ticks=4)
                dodge(ticks=4)
              chase(columns=10)");
    }

    public override void Reset(long seed, int level)
    {
        chance = seed % 2147483646 + 1;
        gemShare = level > 0 ? 25 : 40;
        ship = new Ship();
        for (int n = 0; n < ship.Meteors.Length; n++) Drop(ship.Meteors[n] = new Meteor());
    }

    public override bool Step()
    {
        ship.Move = 0;
        ship.Shielded = false;
        Think(ship);
        if (!ship.Shielded) ship.X = Math.Max(0, Math.Min(ship.X + ship.Move, Ship.Columns - 1));
        ship.Energy = Math.Min(ship.Energy + (ship.Shielded ? -Ship.ShieldCost : 1), Ship.MostEnergy);
        foreach (var each in ship.Meteors)
        {
            if (--each.Left > 0) continue;
            bool hits = Math.Abs(each.X - ship.X) <= 1;
            if (hits && each.IsGem) ship.Points += 10;
            else if (hits && !ship.Shielded) ship.Lives--;
            Drop(each);
        }
        return ship.Lives > 0;
    }

    public override double Score(int player) => ship.Points;

    public override void Draw()
    {
        foreach (var each in ship.Meteors)
            Circle(each.X + 0.5, Ship.Rows - Ship.Rows * each.Left * 8 / each.Total / 8.0, 0.5, each.IsGem ? "gold" : "slategray");
        Rect(ship.X - 1, Ship.Rows, 3, 1, ship.Shielded ? "cyan" : "tomato");
        Rect(0, Ship.Rows + 1.5, Ship.Columns * ship.Energy / Ship.MostEnergy, 0.5, "cyan");
    }

    int Below(int count) => (int)((chance = chance * 48271 % 2147483647) % count);

    void Drop(Meteor meteor)
    {
        meteor.X = Below(Ship.Columns);
        meteor.Left = meteor.Total = 15 + Below(30);
        meteor.IsGem = Below(100) < gemShare;
    }

    static void Main(string[] arguments)
    {
        var game = new Meteors();
        if (arguments.Length < 2) { game.Serve(); return; }
        var tree = new Tree<Ship>(File.ReadAllText(arguments[0]), game.Leaves);
        for (int n = 0; n < arguments.Length - 1; n++)
        {
            game.Play(tree, null, long.Parse(arguments[n + 1]), n % 2);
            Console.WriteLine(game.Score(0));
        }
    }
}
