// SPDX-License-Identifier: MIT-0
using UnityEngine;

/// <summary>Gives one tile of the water its own maps, so that all the tiles can share a material.</summary>
[ExecuteAlways]
public class ThalwegTile : MonoBehaviour
{
    public Texture2D water;
    public Texture2D whitewater;
    public Texture2D looks;

    public void OnEnable()
    {
        if (water == null)
        {
            return;
        }
        var maps = new MaterialPropertyBlock();
        maps.SetTexture("water_map", water);
        maps.SetTexture("whitewater_map", whitewater);
        maps.SetTexture("looks_map", looks != null ? looks : Texture2D.blackTexture);
        GetComponent<MeshRenderer>().SetPropertyBlock(maps);
    }
}
