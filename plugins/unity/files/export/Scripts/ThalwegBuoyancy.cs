// SPDX-License-Identifier: MIT-0
using UnityEngine;

/// <summary>Floats a rigid body on any river in the scene, and carries it with the current.</summary>
[RequireComponent(typeof(Rigidbody))]
public class ThalwegBuoyancy : MonoBehaviour
{
    // The probes stand at a box's radius of gyration, so that it rocks as quickly as it bobs.
    const float ProbeSpread = 0.29f;

    [Tooltip("The box that floats, in this object's own space.")]
    public Vector3 size = new Vector3(1, 1, 1);
    [Tooltip("The fraction of the box that lies under the surface. Over 1, it sinks.")]
    [Range(0.05f, 3)]
    public float density = 0.5f;
    [Tooltip("How quickly the body takes on the water's speed, in 1/s.")]
    public float drag = 2;

    public void FixedUpdate()
    {
        Rigidbody body = GetComponent<Rigidbody>();
        float tallness = transform.TransformVector(new Vector3(0, size.y, 0)).magnitude;
        for (int corner = 0; corner < 4; ++corner)
        {
            Vector3 probe = transform.TransformPoint(ProbeSpread * new Vector3((corner % 2 * 2 - 1) * size.x, 0, (corner / 2 * 2 - 1) * size.z));
            foreach (ThalwegRiver river in ThalwegRiver.All)
            {
                Vector3 current;
                float height;
                if (river.TrySample(probe, out current, out height))
                {
                    float fraction = Mathf.Clamp01((height - probe.y) / tallness + 0.5f);
                    Vector3 slip = current - body.GetPointVelocity(probe);
                    Vector3 acceleration = drag * Mathf.Clamp01(fraction / Mathf.Clamp01(density)) * slip - fraction / density * Physics.gravity;
                    body.AddForceAtPosition(body.mass / 4 * acceleration, probe);
                    break;
                }
            }
        }
    }
}
