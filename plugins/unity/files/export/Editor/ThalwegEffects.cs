// SPDX-License-Identifier: MIT-0
using System;
using System.IO;
using UnityEditor;
using UnityEngine;
using UnityEngine.Rendering;

/// <summary>Adds an export's waterfalls and particles. Both are quads that a shader moves into place.</summary>
public static class ThalwegEffects
{
    const float EverywhereMetres = 2e5f;

    public static void Add(GameObject river, ThalwegManifest manifest, Material water)
    {
        for (int number = 0; number < manifest.falls.Length; ++number)
        {
            AddFall(river, manifest, manifest.falls[number], "Fall" + (number + 1), water);
        }
        if (manifest.particles.count > 0)
        {
            Material material = AddQuads(river, manifest, "Particles", "ThalwegParticles.shader", manifest.particles.count);
            material.SetTexture("tracks", TracksOf(manifest));
        }
    }

    static void AddFall(GameObject river, ThalwegManifest manifest, ThalwegManifest.Fall fall, string name, Material water)
    {
        Material material = AddQuads(river, manifest, name, "ThalwegFall.shader", fall.quads);
        material.CopyMatchingPropertiesFromMaterial(water);
        material.renderQueue = -1;
        material.SetTexture("fall_indices", manifest.Load<Texture2D>(fall.textures.indices));
        material.SetTexture("fall_positions", manifest.Load<Texture2D>(fall.textures.positions));
        material.SetTexture("fall_normals", manifest.Load<Texture2D>(fall.textures.normals));
        material.SetTexture("fall_velocities", manifest.Load<Texture2D>(fall.textures.velocities));
        material.SetTexture("fall_looks", manifest.Load<Texture2D>(fall.textures.fall_looks));
        // The manifest's corner is metres east, up and south.
        material.SetVector("box_corner", new Vector4(fall.corner[0], -fall.corner[2], fall.corner[1], fall.lip));
        material.SetVector("box_plan", new Vector4((float)Math.Cos(fall.turn), (float)Math.Sin(fall.turn), fall.size[0], fall.size[1]));
        material.SetVector("film", new Vector4(fall.frames, fall.frame_rate, fall.quads, 0));
    }

    /// <summary>Unity's first row is the lowest, and the file's is the highest.</summary>
    static Texture2D TracksOf(ThalwegManifest manifest)
    {
        int[] size = manifest.particles.texture_size;
        byte[] file = File.ReadAllBytes(manifest.Folder + manifest.particles.tracks);
        var turned = new byte[file.Length];
        int rowBytes = file.Length / size[1];
        for (int row = 0; row < size[1]; ++row)
        {
            Array.Copy(file, row * rowBytes, turned, (size[1] - 1 - row) * rowBytes, rowBytes);
        }
        var tracks = new Texture2D(size[0], size[1], TextureFormat.RGBAFloat, false, true) { filterMode = FilterMode.Point };
        tracks.LoadRawTextureData(turned);
        tracks.Apply();
        AssetDatabase.CreateAsset(tracks, manifest.Folder + "ParticleTracks.asset");
        return tracks;
    }

    static Material AddQuads(GameObject river, ThalwegManifest manifest, string name, string shader, int count)
    {
        var numbers = new Vector3[4 * count];
        var triangles = new int[6 * count];
        int[] clockwise = { 0, 2, 1, 0, 3, 2 };
        for (int vertex = 0; vertex < numbers.Length; ++vertex)
        {
            numbers[vertex] = new Vector3(vertex / 4, vertex % 4, 0);
        }
        for (int corner = 0; corner < triangles.Length; ++corner)
        {
            triangles[corner] = 4 * (corner / 6) + clockwise[corner % 6];
        }
        var mesh = new Mesh { indexFormat = IndexFormat.UInt32, vertices = numbers, triangles = triangles };
        mesh.bounds = new Bounds(Vector3.zero, new Vector3(EverywhereMetres, EverywhereMetres, EverywhereMetres));
        AssetDatabase.CreateAsset(mesh, manifest.Folder + name + ".asset");

        Material material = manifest.LoadOrCreate(name + ".mat", () => new Material(manifest.Load<Shader>(shader)));
        EditorUtility.SetDirty(material);
        var quads = new GameObject(name);
        quads.transform.SetParent(river.transform, false);
        quads.AddComponent<MeshFilter>().sharedMesh = mesh;
        quads.AddComponent<MeshRenderer>().sharedMaterial = material;
        return material;
    }
}
