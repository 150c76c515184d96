// SPDX-License-Identifier: MIT-0
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using UnityEditor;
using UnityEngine;
using UnityEngine.Rendering;

/// <summary>Applies an export's import settings, and puts its terrain and water in the scene.</summary>
public static class ThalwegBuilder
{
    const string BuildItem = "Assets/Thalweg/Build River";
    const string PaintItem = "Assets/Thalweg/Repaint Terrain";
    const string SendItem = "Assets/Thalweg/Send to Thalweg";

    static string SelectedPath => AssetDatabase.GetAssetPath(Selection.activeObject);

    [MenuItem(BuildItem, true)]
    static bool IsManifestSelected() => Path.GetFileName(SelectedPath) == "manifest.json";

    [MenuItem(PaintItem, true)]
    static bool HasTerrain() => IsManifestSelected() && ThalwegManifest.Read(SelectedPath).heightmap.samples > 0;

    [MenuItem(PaintItem)]
    static void Repaint()
    {
        ThalwegManifest manifest = ThalwegManifest.Read(SelectedPath);
        foreach (ThalwegManifest.Tile tile in manifest.heightmap.Tiles)
        {
            ThalwegTerrain.Paint(manifest.LoadOrCreate(tile.Asset, () => new TerrainData()), tile, manifest);
        }
    }

    static string RiverName => "River " + Path.GetFileName(Path.GetDirectoryName(SelectedPath));

    [MenuItem(SendItem, true)]
    static bool HasRiver() => IsManifestSelected() && GameObject.Find(RiverName) != null;

    [MenuItem(SendItem)]
    static void Send()
    {
        Transform river = GameObject.Find(RiverName).transform;
        IEnumerable<MeshFilter> rocks = UnityEngine.Object.FindObjectsByType<ThalwegRocks>(FindObjectsSortMode.InstanceID)
            .SelectMany(marked => marked.GetComponentsInChildren<MeshFilter>()).Distinct();
        ThalwegSender.Send(river, Path.GetDirectoryName(SelectedPath), river.GetComponentsInChildren<ThalwegPath>(), rocks);
        Debug.Log("Sent. Thalweg takes it while it has the project open. Build the river again after its next export.");
    }

    [MenuItem(BuildItem)]
    static void Build()
    {
        ThalwegManifest manifest = ThalwegManifest.Read(SelectedPath);
        foreach (string file in manifest.files)
        {
            ApplySettings(manifest.Folder, file);
        }
        string name = RiverName;
        GameObject earlier = GameObject.Find(name);
        if (earlier != null)
        {
            Undo.DestroyObjectImmediate(earlier);
        }
        var river = new GameObject(name);
        river.AddComponent<ThalwegRiver>().currents = manifest.Load<TextAsset>("currents.bytes");
        AddWater(river, manifest);
        ThalwegEffects.Add(river, manifest, manifest.Load<Material>("Water.mat"));
        ThalwegSender.AddPaths(river, manifest);
        if (!string.IsNullOrEmpty(manifest.obstacles))
        {
            UnityEngine.Object.Instantiate(manifest.Load<GameObject>(manifest.obstacles), river.transform);
        }
        if (Array.IndexOf(manifest.files, "wattle.obj") >= 0)
        {
            AddWattle(river, manifest);
        }
        if (Array.IndexOf(manifest.files, "instances.json") >= 0)
        {
            ThalwegAssets.Add(river, manifest);
        }
        ThalwegTerrain.Add(river, manifest);
        Undo.RegisterCreatedObjectUndo(river, "Build River");
        Selection.activeObject = river;
    }

    static void ApplySettings(string folder, string file)
    {
        var importer = AssetImporter.GetAtPath(folder + file) as TextureImporter;
        if (importer == null || file == "preview.png")
        {
            return;
        }
        if (file.StartsWith("ground/") || file.StartsWith("wattle") || file.StartsWith("bed_"))
        {
            importer.textureType = file.Contains("_normal") ? TextureImporterType.NormalMap : TextureImporterType.Default;
            // The ground's alpha is its height, which a terrain would take for smoothness.
            importer.alphaSource = file.StartsWith("ground/") ? TextureImporterAlphaSource.None : TextureImporterAlphaSource.FromInput;
        }
        else
        {
            bool tiles = file == "waves.png" || file == "patterns.png" || file == "noise.png";
            bool isTable = file.StartsWith("fall_") && !file.EndsWith("_looks.png");
            importer.sRGBTexture = false;
            importer.alphaIsTransparency = false;
            importer.textureCompression = TextureImporterCompression.Uncompressed;
            importer.npotScale = TextureImporterNPOTScale.None;
            importer.maxTextureSize = 8192;
            importer.mipmapEnabled = tiles;
            importer.filterMode = tiles ? FilterMode.Trilinear : isTable ? FilterMode.Point : FilterMode.Bilinear;
            importer.wrapMode = tiles ? TextureWrapMode.Repeat : TextureWrapMode.Clamp;
            importer.SetPlatformTextureSettings(new TextureImporterPlatformSettings
            {
                name = "Standalone", overridden = !tiles, maxTextureSize = 8192,
                format = file.EndsWith(".exr") ? TextureImporterFormat.RGBAFloat : TextureImporterFormat.RGBA64
            });
        }
        importer.SaveAndReimport();
    }

    /// <summary>A value that was changed in Unity is kept until the export's own value changes.</summary>
    static void Follow(Material material, string name, string exported, Action apply)
    {
        if (material.GetTag(name, false) != exported)
        {
            apply();
            material.SetOverrideTag(name, exported);
        }
    }

    static Material WaterMaterial(ThalwegManifest manifest)
    {
        // Each export's shader knows where its own eddies are.
        Material material = manifest.LoadOrCreate("Water.mat", () => new Material(manifest.Load<Shader>("ThalwegWater.shader")));
        foreach (ThalwegManifest.Parameter parameter in manifest.look.parameters)
        {
            float[] three = parameter.colour != null && parameter.colour.Length == 3 ? parameter.colour : parameter.vector;
            Follow(material, parameter.name, JsonUtility.ToJson(parameter), () =>
            {
                if (three != null && three.Length == 3)
                {
                    material.SetVector(parameter.name, new Vector4(three[0], three[1], three[2], 1));
                }
                else
                {
                    material.SetFloat(parameter.name, parameter.number);
                }
            });
        }
        foreach (System.Reflection.FieldInfo field in typeof(ThalwegManifest.Textures).GetFields())
        {
            string file = (string)field.GetValue(manifest.look.textures);
            Follow(material, field.Name, file, () => material.SetTexture(field.Name, manifest.Load<Texture2D>(file)));
        }
        material.SetTexture("eddy_map", manifest.Load<Texture2D>("eddies.png"));
        material.SetFloat("max_speed", manifest.max_speed);
        material.SetFloat("max_depth", manifest.max_depth);
        return material;
    }

    static void AddWater(GameObject river, ThalwegManifest manifest)
    {
        Material material = WaterMaterial(manifest);
        var tiles = new Dictionary<string, List<MeshFilter>>();
        foreach (string model in Array.FindAll(new[] { "water.obj", manifest.water_lods.model }, file => !string.IsNullOrEmpty(file)))
        {
            GameObject water = UnityEngine.Object.Instantiate(manifest.Load<GameObject>(model), river.transform);
            foreach (MeshFilter mesh in water.GetComponentsInChildren<MeshFilter>())
            {
                // After its textures' name come that of its terrain tile, and its level of detail.
                string piece = Regex.Replace(mesh.sharedMesh.name, @"_LOD\d$", "");
                string file = Regex.Replace(piece, "__.*", "") + ".png";
                mesh.GetComponent<MeshRenderer>().sharedMaterial = material;
                ThalwegTile tile = mesh.gameObject.AddComponent<ThalwegTile>();
                tile.water = manifest.Load<Texture2D>(file);
                tile.whitewater = manifest.Load<Texture2D>("white" + file);
                tile.looks = manifest.Load<Texture2D>(file.Replace("water", "looks"));
                tile.OnEnable();
                (tiles.ContainsKey(piece) ? tiles[piece] : tiles[piece] = new List<MeshFilter>()).Add(mesh);
            }
        }
        foreach (List<MeshFilter> levels in tiles.Values)
        {
            GroupLevels(levels, manifest.water_lods);
        }
    }

    /// <summary>Unity changes level by the fraction of the screen's height that a tile fills.</summary>
    static void GroupLevels(List<MeshFilter> levels, ThalwegManifest.Levels ranges)
    {
        float size = levels[0].sharedMesh.bounds.size.magnitude;
        var lods = new LOD[levels.Count];
        for (int level = 0; level < lods.Length; ++level)
        {
            string next = level + 1 < lods.Length ? levels[level + 1].sharedMesh.name : null;
            float until = next == null ? 0 : size / (size + 2 * ranges.from_metres[next[next.Length - 1] - '1']);
            lods[level] = new LOD(until, new Renderer[] { levels[level].GetComponent<MeshRenderer>() });
        }
        LODGroup group = levels[0].gameObject.AddComponent<LODGroup>();
        group.SetLODs(lods);
        group.RecalculateBounds();
    }

    static void AddWattle(GameObject river, ThalwegManifest manifest)
    {
        RenderPipelineAsset pipeline = GraphicsSettings.currentRenderPipeline;
        Shader lit = pipeline != null ? pipeline.defaultShader : Shader.Find("Standard");
        GameObject strips = UnityEngine.Object.Instantiate(manifest.Load<GameObject>("wattle.obj"), river.transform);
        foreach (MeshFilter mesh in strips.GetComponentsInChildren<MeshFilter>())
        {
            ThalwegManifest.Surface strip = Array.Find(manifest.wattle.strips, each => each.mesh == mesh.sharedMesh.name);
            mesh.GetComponent<MeshRenderer>().sharedMaterial = manifest.LoadOrCreate(strip.mesh + ".mat", () =>
            {
                var weave = new Material(lit) { mainTexture = manifest.Load<Texture2D>(strip.colour) };
                weave.SetTexture("_BumpMap", manifest.Load<Texture2D>(strip.normal));
                weave.SetFloat("_Cutoff", 0.3f);
                // The first is the Standard shader's switch for cutting out, and the second is URP's.
                weave.SetFloat("_Mode", 1);
                weave.SetFloat("_AlphaClip", 1);
                weave.EnableKeyword("_NORMALMAP");
                weave.EnableKeyword("_ALPHATEST_ON");
                return weave;
            });
        }
    }
}
