// SPDX-License-Identifier: MIT-0
using System;

/// <summary>Reads currents.bytes. Places are metres east and north of the export's origin.</summary>
public sealed class ThalwegCurrents
{
    public struct Water
    {
        public float Height;
        public float East;
        public float North;
    }

    readonly byte[] file;

    public ThalwegCurrents(byte[] bytes)
    {
        file = bytes;
    }

    /// <summary>False on land.</summary>
    public bool TrySample(float east, float north, out Water water)
    {
        water = new Water();
        int column = (int)Math.Floor((east - FloatAt(0)) / FloatAt(2));
        int row = (int)Math.Floor((FloatAt(1) - north) / FloatAt(2));
        if (Math.Min(column, row) < 0 || Math.Max(column, row) >= WordAt(3))
        {
            return false;
        }
        int cell = 4 + row * WordAt(3) + column;
        for (int triangle = WordAt(cell); triangle < WordAt(cell + 1); triangle += 3)
        {
            int a = WordAt(triangle), b = WordAt(triangle + 1), c = WordAt(triangle + 2);
            double forA = Area(b, c, east, north), forB = Area(c, a, east, north), forC = Area(a, b, east, north);
            double total = forA + forB + forC;
            if (forA >= 0 && forB >= 0 && forC >= 0 && total > 0)
            {
                water.Height = (float)((forA * FloatAt(a + 2) + forB * FloatAt(b + 2) + forC * FloatAt(c + 2)) / total);
                water.East = (float)((forA * FloatAt(a + 3) + forB * FloatAt(b + 3) + forC * FloatAt(c + 3)) / total);
                water.North = (float)((forA * FloatAt(a + 4) + forB * FloatAt(b + 4) + forC * FloatAt(c + 4)) / total);
                return true;
            }
        }
        return false;
    }

    double Area(int from, int to, double east, double north)
    {
        return (FloatAt(from) - east) * (FloatAt(to + 1) - north) - (FloatAt(to) - east) * (FloatAt(from + 1) - north);
    }

    int WordAt(int index) => BitConverter.ToInt32(file, 4 * index);

    float FloatAt(int index) => BitConverter.ToSingle(file, 4 * index);
}
