// SPDX-License-Identifier: MIT-0
using UnityEngine;

/// <summary>Marks every mesh on this object or under it as an obstacle to send to Thalweg.</summary>
public class ThalwegRocks : MonoBehaviour
{
}
