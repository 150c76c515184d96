// SPDX-License-Identifier: MIT-0
using System.Collections.Generic;
using UnityEngine;

public class ThalwegRiver : MonoBehaviour
{
    /// <summary>These are the rivers that are enabled.</summary>
    public static readonly List<ThalwegRiver> All = new List<ThalwegRiver>();

    public TextAsset currents;

    ThalwegCurrents reader;

    public void OnEnable() => All.Add(this);

    public void OnDisable() => All.Remove(this);

    /// <summary>The current in m/s and the water's height, over or under a position. False on land.</summary>
    public bool TrySample(Vector3 position, out Vector3 current, out float height)
    {
        reader = reader ?? new ThalwegCurrents(currents.bytes);
        Vector3 local = transform.InverseTransformPoint(position);
        ThalwegCurrents.Water water;
        bool isWet = reader.TrySample(local.x, local.z, out water);
        current = transform.TransformVector(new Vector3(water.East, 0, water.North));
        height = transform.TransformPoint(new Vector3(local.x, water.Height, local.z)).y;
        return isWet;
    }
}
