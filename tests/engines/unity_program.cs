// Works the exported scripts. Its words are the export's folder, a job, and metres east, north and up.
using System;
using System.Globalization;
using System.IO;
using System.Linq;
using UnityEngine;

class Program
{
    static void Print(params float[] numbers) =>
        Console.WriteLine("[" + string.Join(", ", numbers.Select(each => each.ToString(CultureInfo.InvariantCulture))) + "]");

    static void Float(Vector3 start)
    {
        const float seconds = 0.02f;
        var box = new GameObject("box");
        Rigidbody body = box.AddComponent<Rigidbody>();
        ThalwegBuoyancy buoyancy = box.AddComponent<ThalwegBuoyancy>();
        buoyancy.density = 0.3f;
        box.transform.localPosition = start;
        for (int step = 0; step < 500; ++step)
        {
            body.force = body.mass * Physics.gravity;
            buoyancy.FixedUpdate();
            body.speed += seconds / body.mass * body.force;
            box.transform.localPosition += seconds * body.speed;
        }
        Vector3 end = box.transform.localPosition;
        Print(end.x, end.z, end.y, body.speed.x, body.speed.z);
    }

    static void Send(string folder, Transform river, Vector3 corner)
    {
        var brook = new GameObject("Brook \"1\"");
        brook.AddComponent<LineRenderer>().SetPositions(new[] { corner + new Vector3(100, 0, 150), corner + new Vector3(100, 0, 5) });
        var rock = new GameObject("rock");
        rock.transform.localPosition = corner + new Vector3(250, 110, 6);
        rock.AddComponent<MeshFilter>().sharedMesh = new Mesh
        {
            vertices = new[] { new Vector3(-8, 0, -5), new Vector3(8, 0, -5), new Vector3(0, 0, 9), new Vector3(0, 30, 0) },
            triangles = new[] { 0, 3, 1, 1, 3, 2, 2, 3, 0 }
        };
        ThalwegSender.Send(river, folder, new[] { brook.AddComponent<ThalwegPath>() }, new[] { rock.GetComponent<MeshFilter>() });
    }

    static void Main(string[] words)
    {
        float[] numbers = words.Skip(2).Select(word => float.Parse(word, CultureInfo.InvariantCulture)).Concat(new[] { 0f }).ToArray();
        var place = new Vector3(numbers[0], numbers[2], numbers[1]);
        ThalwegRiver river = new GameObject("river").AddComponent<ThalwegRiver>();
        river.currents = new TextAsset { bytes = File.ReadAllBytes(words[0] + "/currents.bytes") };
        river.OnEnable();
        Vector3 current;
        float height;
        if (words[1] == "float")
        {
            Float(place);
        }
        else if (words[1] == "send")
        {
            Send(words[0], river.transform, place);
        }
        else if (river.TrySample(place, out current, out height))
        {
            Print(height, current.x, current.z);
        }
        else
        {
            Console.WriteLine("null");
        }
    }
}
