// SPDX-License-Identifier: MIT-0
using System;
using System.IO;
using UnityEditor;
using UnityEngine;

/// <summary>Places the project's own prefabs where Thalweg has obstacles and boulders made of them.</summary>
public static class ThalwegAssets
{
    [Serializable]
    public class Asset
    {
        public string name;
        public string role;
        public float[] transforms;
    }

    [Serializable]
    public class Listing
    {
        public Asset[] assets;
    }

    public static void Add(GameObject river, ThalwegManifest manifest)
    {
        // A scene that Thalweg was given is in the level already.
        Listing listing = JsonUtility.FromJson<Listing>(File.ReadAllText(manifest.Folder + "instances.json"));
        foreach (Asset asset in Array.FindAll(listing.assets, each => each.role != "scene"))
        {
            GameObject prefab = PrefabNamed(asset.name);
            if (prefab == null)
            {
                Debug.LogWarning("The project has no prefab or model named " + asset.name + ", so it is left out of the river.");
                continue;
            }
            for (int first = 0; first < asset.transforms.Length; first += 12)
            {
                Place((GameObject)PrefabUtility.InstantiatePrefab(prefab, river.transform), MatrixAt(asset.transforms, first));
            }
        }
    }

    static GameObject PrefabNamed(string name)
    {
        foreach (string kind in new[] { "t:Prefab", "t:GameObject" })
        {
            string[] paths = Array.ConvertAll(AssetDatabase.FindAssets(kind), AssetDatabase.GUIDToAssetPath);
            string path = Array.Find(paths, each => Path.GetFileNameWithoutExtension(each) == name);
            if (path != null)
            {
                return AssetDatabase.LoadAssetAtPath<GameObject>(path);
            }
        }
        return null;
    }

    /// <summary>Unity mirrors X when it imports a model, and its scene has Z north.</summary>
    static Matrix4x4 MatrixAt(float[] numbers, int first)
    {
        Matrix4x4 matrix = Matrix4x4.identity;
        for (int entry = 0; entry < 12; ++entry)
        {
            matrix[entry % 3, entry / 3] = numbers[first + entry] * (entry % 3 == 2 ? -1 : 1) * (entry / 3 == 0 ? -1 : 1);
        }
        return matrix;
    }

    static void Place(GameObject copy, Matrix4x4 matrix)
    {
        copy.transform.localPosition = matrix.MultiplyPoint(Vector3.zero);
        copy.transform.localRotation = matrix.rotation;
        copy.transform.localScale = matrix.lossyScale;
    }
}
