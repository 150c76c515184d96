// SPDX-License-Identifier: MIT-0
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using UnityEngine;

/// <summary>Brings the centre lines into the scene, and writes them back for Thalweg, with the rocks.</summary>
public static class ThalwegSender
{
    [Serializable]
    public class Line
    {
        public string name;
        public float[] points;
    }

    [Serializable]
    public class Listing
    {
        public Line[] paths;
    }

    /// <summary>They are for the editor alone, and are left out of a build.</summary>
    public static void AddPaths(GameObject river, ThalwegManifest manifest)
    {
        foreach (Line line in JsonUtility.FromJson<Listing>(File.ReadAllText(manifest.Folder + "paths.json")).paths)
        {
            var holder = new GameObject(line.name) { tag = "EditorOnly" };
            holder.transform.SetParent(river.transform, false);
            Vector3[] points = Enumerable.Range(0, line.points.Length / 3)
                .Select(index => new Vector3(line.points[3 * index], line.points[3 * index + 1], line.points[3 * index + 2])).ToArray();
            LineRenderer drawn = holder.AddComponent<LineRenderer>();
            drawn.useWorldSpace = false;
            drawn.widthMultiplier = 0;
            drawn.positionCount = points.Length;
            drawn.SetPositions(points);
            holder.AddComponent<ThalwegPath>().known = points;
        }
    }

    /// <summary>Only the paths that are new or have been changed are written.</summary>
    public static void Send(Transform river, string exportFolder, IEnumerable<ThalwegPath> paths, IEnumerable<MeshFilter> rocks)
    {
        string folder = Directory.CreateDirectory(Path.Combine(exportFolder, "from_engine")).FullName;
        string meshes = ObjOf(river, rocks);
        File.WriteAllText(Path.Combine(folder, "rocks.obj"), meshes);
        // A copy of a path has its known points, but only the first stands for the river.
        var seen = new HashSet<string>();
        foreach (ThalwegPath copy in paths.Where(path => !seen.Add(JsonOf(path.known))))
        {
            copy.known = new Vector3[0];
        }
        IEnumerable<string> changes = paths.Where(path => path.IsChanged(river)).Select(path => JsonOf(river, path));
        string level = Path.Combine(folder, "level.json");
        File.WriteAllText(level + ".tmp", "{\"paths\": [" + string.Join(", ", changes) + "], \"rocks\": " + (meshes == "" ? "null" : "\"rocks.obj\"") + "}");
        File.Delete(level);
        File.Move(level + ".tmp", level);
    }

    /// <summary>Thalweg's files have Z south.</summary>
    static string TextOf(Vector3 point, string between) => FormattableString.Invariant($"{point.x:F4}{between}{point.y:F4}{between}{-point.z:F4}");

    static string JsonOf(Vector3[] points) => "[" + string.Join(", ", points.Select(point => "[" + TextOf(point, ", ") + "]")) + "]";

    static string JsonOf(Transform river, ThalwegPath path)
    {
        string name = string.Concat(path.name.Select(letter => "\\u" + ((int)letter).ToString("x4")));
        string known = path.known.Length > 0 ? ", \"was\": " + JsonOf(path.known) : "";
        return "{" + FormattableString.Invariant($"\"name\": \"{name}\", \"width\": {path.width}, \"discharge\": {path.discharge}")
            + ", \"points\": " + JsonOf(path.PointsIn(river)) + known + "}";
    }

    static string ObjOf(Transform river, IEnumerable<MeshFilter> rocks)
    {
        var text = new StringBuilder();
        foreach (MeshFilter rock in rocks.Where(each => each.sharedMesh != null))
        {
            text.Append("o rock_" + text.Length + "\n");
            Vector3[] vertices = rock.sharedMesh.vertices;
            int[] corners = rock.sharedMesh.triangles;
            for (int corner = 0; corner < corners.Length; ++corner)
            {
                text.Append("v " + TextOf(river.InverseTransformPoint(rock.transform.TransformPoint(vertices[corners[corner]])), " "));
                text.Append(corner % 3 == 2 ? "\nf -1 -2 -3\n" : "\n");
            }
        }
        return text.ToString();
    }
}
