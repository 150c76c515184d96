// SPDX-License-Identifier: MIT-0
using System;
using System.IO;
using UnityEditor;
using UnityEngine;

/// <summary>An export's manifest.json, under its own names, and the assets beside it.</summary>
[Serializable]
public class ThalwegManifest
{
    [Serializable]
    public class Tile
    {
        public string file;
        public string[] splats;
        public float[] position;

        /// <summary>The asset is "Terrain.asset" for "terrain.raw", and so for each tile.</summary>
        public string Asset => "T" + Path.ChangeExtension(file, ".asset").Substring(1);
    }

    /// <summary>It is its own only tile, unless it has several.</summary>
    [Serializable]
    public class Heightmap : Tile
    {
        public int samples;
        public float spacing;
        public float[] range;
        public Tile[] tiles;

        public Tile[] Tiles => samples == 0 ? new Tile[0] : string.IsNullOrEmpty(file) ? tiles : new Tile[] { this };
    }

    [Serializable]
    public class Levels
    {
        public string model;
        public float[] from_metres;
    }

    [Serializable]
    public class Parameter
    {
        public string name;
        public float number;
        public float[] colour;
        public float[] vector;
    }

    /// <summary>A layer of the ground, or a strip of woven bank.</summary>
    [Serializable]
    public class Surface
    {
        public string name;
        public string mesh;
        public string colour;
        public string normal;
        public float metres;
    }

    [Serializable]
    public class Textures
    {
        public string patterns, waves, bed_texture, bed_texture_2, bed_texture_3, bed_texture_4;
    }

    [Serializable]
    public class Look
    {
        public Parameter[] parameters;
        public Textures textures;
        public Surface[] ground;
    }

    [Serializable]
    public class Wattle
    {
        public Surface[] strips;
    }

    [Serializable]
    public class FallTextures
    {
        public string indices, positions, normals, velocities, fall_looks;
    }

    [Serializable]
    public class Fall
    {
        public float[] corner, size;
        public float turn, lip, frames, frame_rate;
        public int quads;
        public FallTextures textures;
    }

    [Serializable]
    public class Particles
    {
        public string tracks;
        public int count;
        public int[] texture_size;
    }

    public float max_speed;
    public float max_depth;
    public string obstacles;
    public string[] files;
    public Heightmap heightmap = new Heightmap();
    public Levels water_lods = new Levels();
    public Fall[] falls = new Fall[0];
    public Particles particles = new Particles();
    public Look look;
    public Wattle wattle;

    /// <summary>It ends in a slash.</summary>
    public string Folder { get; private set; }

    public static ThalwegManifest Read(string path)
    {
        ThalwegManifest manifest = JsonUtility.FromJson<ThalwegManifest>(File.ReadAllText(path));
        manifest.Folder = Path.GetDirectoryName(path).Replace('\\', '/') + "/";
        return manifest;
    }

    public Asset Load<Asset>(string file) where Asset : UnityEngine.Object => AssetDatabase.LoadAssetAtPath<Asset>(Folder + file);

    /// <summary>An asset of an earlier build is kept, with whatever has been changed in it.</summary>
    public Asset LoadOrCreate<Asset>(string file, Func<Asset> create) where Asset : UnityEngine.Object
    {
        Asset asset = Load<Asset>(file);
        if (asset == null)
        {
            asset = create();
            AssetDatabase.CreateAsset(asset, Folder + file);
        }
        return asset;
    }
}
