// SPDX-License-Identifier: MIT-0
using System;
using System.Collections.Generic;
using System.IO;
using UnityEngine;

/// <summary>Builds and paints an export's terrain.</summary>
public static class ThalwegTerrain
{
    // The look's last ground is the woods' canopy, which is not painted.
    static int LayerCount(ThalwegManifest manifest) => manifest.look.ground.Length - 1;

    public static void Add(GameObject river, ThalwegManifest manifest)
    {
        ThalwegManifest.Heightmap map = manifest.heightmap;
        float side = map.spacing * (map.samples - 1);
        var terrains = new Dictionary<Vector2Int, Terrain>();
        foreach (ThalwegManifest.Tile tile in map.Tiles)
        {
            GameObject terrain = Terrain.CreateTerrainGameObject(DataOf(tile, manifest));
            terrain.name = Path.GetFileNameWithoutExtension(tile.Asset);
            terrain.transform.SetParent(river.transform);
            terrain.transform.localPosition = new Vector3(tile.position[0], tile.position[1], tile.position[2]);
            float[] first = map.Tiles[0].position;
            var place = new Vector2Int(Mathf.RoundToInt((tile.position[0] - first[0]) / side), Mathf.RoundToInt((tile.position[2] - first[2]) / side));
            terrains[place] = terrain.GetComponent<Terrain>();
        }
        foreach (KeyValuePair<Vector2Int, Terrain> each in terrains)
        {
            Func<int, int, Terrain> beside = (east, north) =>
            {
                Terrain found;
                return terrains.TryGetValue(new Vector2Int(each.Key.x + east, each.Key.y + north), out found) ? found : null;
            };
            each.Value.heightmapPixelError = 1;
            // Neighbours that are set by a script are not saved, so Unity must also find them by itself.
            each.Value.allowAutoConnect = true;
            each.Value.SetNeighbors(beside(-1, 0), beside(0, 1), beside(1, 0), beside(0, -1));
        }
    }

    static TerrainData DataOf(ThalwegManifest.Tile tile, ThalwegManifest manifest)
    {
        ThalwegManifest.Heightmap map = manifest.heightmap;
        byte[] raw = File.ReadAllBytes(manifest.Folder + tile.file);
        var heights = new float[map.samples, map.samples];
        for (int index = 0; index < heights.Length; ++index)
        {
            heights[index / map.samples, index % map.samples] = BitConverter.ToUInt16(raw, 2 * index) / 65536f;
        }
        float side = map.spacing * (map.samples - 1);
        TerrainData data = manifest.LoadOrCreate(tile.Asset, () => new TerrainData());
        data.heightmapResolution = map.samples;
        data.size = new Vector3(side, map.range[1] - map.range[0], side);
        data.SetHeights(0, 0, heights);
        if (data.terrainLayers.Length == 0)
        {
            Paint(data, tile, manifest);
        }
        return data;
    }

    public static void Paint(TerrainData data, ThalwegManifest.Tile tile, ThalwegManifest manifest)
    {
        var layers = new TerrainLayer[LayerCount(manifest)];
        for (int layer = 0; layer < layers.Length; ++layer)
        {
            ThalwegManifest.Surface ground = manifest.look.ground[layer];
            layers[layer] = manifest.LoadOrCreate("ground/" + ground.name + ".terrainlayer", () => new TerrainLayer
            {
                diffuseTexture = manifest.Load<Texture2D>(ground.colour),
                normalMapTexture = manifest.Load<Texture2D>(ground.normal),
                tileSize = new Vector2(ground.metres, ground.metres)
            });
        }
        data.terrainLayers = layers;
        data.alphamapResolution = manifest.heightmap.samples - 1;
        data.SetAlphamaps(0, 0, WeightsOf(tile, manifest, data.alphamapResolution));
    }

    /// <summary>The first and last texels of a splat map lie on the terrain's edges.</summary>
    static float[,,] WeightsOf(ThalwegManifest.Tile tile, ThalwegManifest manifest, int side)
    {
        int samples = manifest.heightmap.samples;
        var weights = new float[side, side, LayerCount(manifest)];
        Func<int, int> sampleOf = texel => (int)Math.Round(texel * (samples - 1.0) / (side - 1));
        var splat = new Texture2D(2, 2);
        for (int first = 0; first < LayerCount(manifest); first += 4)
        {
            ImageConversion.LoadImage(splat, File.ReadAllBytes(manifest.Folder + tile.splats[first / 4]));
            Color[] pixels = splat.GetPixels();
            for (int index = 0; index < side * side; ++index)
            {
                Color pixel = pixels[sampleOf(index / side) * samples + sampleOf(index % side)];
                for (int layer = first; layer < Math.Min(first + 4, LayerCount(manifest)); ++layer)
                {
                    weights[index / side, index % side, layer] = pixel[layer - first];
                }
            }
        }
        UnityEngine.Object.DestroyImmediate(splat);
        return weights;
    }
}
