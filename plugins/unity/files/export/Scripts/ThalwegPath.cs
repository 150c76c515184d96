// SPDX-License-Identifier: MIT-0
using UnityEngine;

/// <summary>A river's centre line, which runs downstream. Edit its Line Renderer's points, and send it to Thalweg.</summary>
[RequireComponent(typeof(LineRenderer))]
public class ThalwegPath : MonoBehaviour
{
    [Tooltip("Metres, for a new river. With 0, Thalweg chooses.")]
    public float width;
    [Tooltip("Cubic metres a second, for a new river. With 0, Thalweg chooses.")]
    public float discharge;

    /// <summary>The points that Thalweg has for it, in the river's space. A new path has none.</summary>
    [HideInInspector]
    public Vector3[] known = new Vector3[0];

    public Vector3[] PointsIn(Transform river)
    {
        LineRenderer line = GetComponent<LineRenderer>();
        var points = new Vector3[line.positionCount];
        line.GetPositions(points);
        return System.Array.ConvertAll(points, point => river.InverseTransformPoint(line.useWorldSpace ? point : transform.TransformPoint(point)));
    }

    public bool IsChanged(Transform river)
    {
        Vector3[] points = PointsIn(river);
        bool isChanged = points.Length != known.Length;
        for (int index = 0; index < points.Length && !isChanged; ++index)
        {
            isChanged = (points[index] - known[index]).magnitude > 0.01f;
        }
        return isChanged;
    }
}
