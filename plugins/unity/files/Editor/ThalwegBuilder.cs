// SPDX-License-Identifier: MIT-0
using System;
using System.IO;
using UnityEditor;
using UnityEngine;

/// <summary>Applies an export's import settings, and puts its terrain and water in the scene.</summary>
public static class ThalwegBuilder
{
    // These two have the names of manifest.json.
    [Serializable]
    public class Heightmap
    {
        public string file;
        public int samples;
        public float spacing;
        public float[] range;
        public float[] position;
    }

    [Serializable]
    public class Manifest
    {
        public float pixel_size;
        public float max_speed;
        public float max_depth;
        public string advection;
        public string obstacles;
        public string[] files;
        public Heightmap heightmap;
    }

    const string MenuPath = "Assets/Thalweg/Build River";

    static string SelectedPath => AssetDatabase.GetAssetPath(Selection.activeObject);

    [MenuItem(MenuPath, true)]
    static bool IsManifestSelected() => Path.GetFileName(SelectedPath) == "manifest.json";

    [MenuItem(MenuPath)]
    static void Build()
    {
        string folder = Path.GetDirectoryName(SelectedPath).Replace('\\', '/') + "/";
        Manifest manifest = JsonUtility.FromJson<Manifest>(File.ReadAllText(SelectedPath));
        foreach (string file in manifest.files)
        {
            ApplySettings(folder + file);
        }
        string name = "River " + Path.GetFileName(folder.TrimEnd('/'));
        GameObject earlier = GameObject.Find(name);
        if (earlier != null)
        {
            Undo.DestroyObjectImmediate(earlier);
        }
        var river = new GameObject(name);
        river.AddComponent<ThalwegRiver>().currents = AssetDatabase.LoadAssetAtPath<TextAsset>(folder + "currents.bytes");
        AddWater(river, folder, manifest);
        if (!string.IsNullOrEmpty(manifest.obstacles))
        {
            var obstacles = AssetDatabase.LoadAssetAtPath<GameObject>(folder + manifest.obstacles);
            UnityEngine.Object.Instantiate(obstacles, river.transform);
        }
        if (manifest.heightmap != null && manifest.heightmap.samples > 0)
        {
            AddTerrain(river, folder, manifest);
        }
        Undo.RegisterCreatedObjectUndo(river, "Build River");
        Selection.activeObject = river;
    }

    static void ApplySettings(string path)
    {
        var importer = AssetImporter.GetAtPath(path) as TextureImporter;
        if (importer == null || path.EndsWith("/preview.png"))
        {
            return;
        }
        bool isWaves = path.EndsWith("/waves.png");
        importer.sRGBTexture = false;
        importer.alphaIsTransparency = false;
        importer.textureCompression = TextureImporterCompression.Uncompressed;
        importer.npotScale = TextureImporterNPOTScale.None;
        importer.maxTextureSize = 8192;
        importer.mipmapEnabled = isWaves;
        importer.anisoLevel = isWaves ? 8 : 0;
        importer.wrapMode = isWaves ? TextureWrapMode.Repeat : TextureWrapMode.Clamp;
        importer.SetPlatformTextureSettings(new TextureImporterPlatformSettings
        {
            name = "Standalone", overridden = !isWaves, format = TextureImporterFormat.RGBA64, maxTextureSize = 8192
        });
        importer.SaveAndReimport();
    }

    static void AddWater(GameObject river, string folder, Manifest manifest)
    {
        var model = AssetDatabase.LoadAssetAtPath<GameObject>(folder + "water.obj");
        GameObject water = UnityEngine.Object.Instantiate(model, river.transform);
        foreach (MeshFilter tile in water.GetComponentsInChildren<MeshFilter>())
        {
            string path = folder + tile.sharedMesh.name;
            // Each export's shader knows where its own eddies are.
            var shader = AssetDatabase.LoadAssetAtPath<Shader>(folder + "ThalwegWater.shader");
            Material material = LoadOrCreate(path + ".mat", () => new Material(shader));
            material.SetTexture("_Eddies", AssetDatabase.LoadAssetAtPath<Texture2D>(folder + "eddies.png"));
            material.SetTexture("_Water", AssetDatabase.LoadAssetAtPath<Texture2D>(path + ".png"));
            string whitewater = folder + "white" + tile.sharedMesh.name + ".png";
            material.SetTexture("_Whitewater", AssetDatabase.LoadAssetAtPath<Texture2D>(whitewater));
            material.SetFloat("_MaxSpeed", manifest.max_speed);
            material.SetFloat("_MaxDepth", manifest.max_depth);
            material.SetTexture("_Waves", AssetDatabase.LoadAssetAtPath<Texture2D>(folder + "waves.png"));
            material.SetFloat("_PixelSize", manifest.pixel_size);
            material.SetFloat("_Adaptive", manifest.advection == "adaptive" ? 1 : 0);
            tile.GetComponent<MeshRenderer>().sharedMaterial = material;
        }
    }

    static void AddTerrain(GameObject river, string folder, Manifest manifest)
    {
        Heightmap map = manifest.heightmap;
        byte[] raw = File.ReadAllBytes(folder + map.file);
        var heights = new float[map.samples, map.samples];
        for (int index = 0; index < heights.Length; ++index)
        {
            heights[index / map.samples, index % map.samples] = BitConverter.ToUInt16(raw, 2 * index) / 65536f;
        }
        float side = map.spacing * (map.samples - 1);
        TerrainData data = LoadOrCreate(folder + "Terrain.asset", () => new TerrainData());
        data.heightmapResolution = map.samples;
        data.size = new Vector3(side, map.range[1] - map.range[0], side);
        data.SetHeights(0, 0, heights);
        GameObject terrain = Terrain.CreateTerrainGameObject(data);
        terrain.GetComponent<Terrain>().heightmapPixelError = 1;
        terrain.transform.SetParent(river.transform);
        terrain.transform.localPosition = new Vector3(map.position[0], map.position[1], map.position[2]);
    }

    /// <summary>An asset of an earlier build is kept, with whatever has been painted on it.</summary>
    static Asset LoadOrCreate<Asset>(string path, Func<Asset> create) where Asset : UnityEngine.Object
    {
        Asset asset = AssetDatabase.LoadAssetAtPath<Asset>(path);
        if (asset == null)
        {
            asset = create();
            AssetDatabase.CreateAsset(asset, path);
        }
        return asset;
    }
}
