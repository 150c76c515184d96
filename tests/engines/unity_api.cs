// As much of Unity's scripting reference as the exported scripts use, so that a compiler can check them.
// Objects have components and a position, and are never turned or scaled.
using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine
{
    public enum FindObjectsSortMode { None, InstanceID }
    public class Object
    {
        public string name;
        public static void DestroyImmediate(Object old) { }
        public static T Instantiate<T>(T original, Transform parent) where T : Object => original;
        public static T[] FindObjectsByType<T>(FindObjectsSortMode sortMode) where T : Object => null;
    }
    public struct Vector3
    {
        public float x, y, z;
        public static Vector3 zero;
        public float magnitude => (float)Math.Sqrt(x * x + y * y + z * z);
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator -(Vector3 a, Vector3 b) => a + -1 * b;
        public static Vector3 operator *(float scale, Vector3 a) => new Vector3(scale * a.x, scale * a.y, scale * a.z);
    }
    public struct Vector2 { public Vector2(float x, float y) { } }
    public struct Vector2Int { public int x, y; public Vector2Int(int x, int y) { this.x = x; this.y = y; } }
    public struct Quaternion { }
    public struct Bounds { public Vector3 size; public Bounds(Vector3 center, Vector3 size) { this.size = size; } }
    public struct Matrix4x4
    {
        public static Matrix4x4 identity;
        public Quaternion rotation => default(Quaternion);
        public Vector3 lossyScale => default(Vector3);
        public float this[int row, int column] { get { return 0; } set { } }
        public Vector3 MultiplyPoint(Vector3 point) => point;
    }
    public static class Mathf { public static int RoundToInt(float value) => 0; public static float Clamp01(float value) => Math.Max(0, Math.Min(value, 1)); }
    public static class Debug { public static void Log(object message) { } public static void LogWarning(object message) { } }
    public struct Vector4 { public Vector4(float x, float y, float z, float w) { } }
    public struct Color { public float this[int channel] => 0; }
    public class ExecuteAlways : Attribute { }
    public class HideInInspector : Attribute { }
    public class RequireComponent : Attribute { public RequireComponent(Type required) { } }
    public class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }
    public class RangeAttribute : Attribute { public RangeAttribute(float min, float max) { } }
    public class Component : Object
    {
        public GameObject gameObject;
        public Transform transform => gameObject.transform;
        public T GetComponent<T>() => gameObject.GetComponent<T>();
        public T[] GetComponentsInChildren<T>() => null;
    }
    public class Transform : Component
    {
        public Vector3 localPosition, localScale;
        public Quaternion localRotation;
        public void SetParent(Transform parent, bool worldPositionStays = true) { }
        public Vector3 InverseTransformPoint(Vector3 point) => point - localPosition;
        public Vector3 TransformPoint(Vector3 point) => point + localPosition;
        public Vector3 TransformVector(Vector3 vector) => vector;
    }
    public class GameObject : Object
    {
        readonly List<Component> components = new List<Component>();
        public Transform transform = new Transform();
        public string tag;
        public GameObject(string name) { this.name = name; }
        public static GameObject Find(string name) => null;
        public T AddComponent<T>() where T : Component, new() { var made = new T { gameObject = this, name = name }; components.Add(made); return made; }
        public T GetComponent<T>() => components.OfType<T>().First();
        public T[] GetComponentsInChildren<T>() => null;
    }
    public static class Physics { public static Vector3 gravity = new Vector3(0, -9.81f, 0); }
    public class Rigidbody : Component
    {
        public float mass = 40;
        internal Vector3 speed, force;
        public Vector3 GetPointVelocity(Vector3 worldPoint) => speed;
        public void AddForceAtPosition(Vector3 more, Vector3 position) { force += more; }
    }
    public class LineRenderer : Renderer
    {
        Vector3[] own;
        public bool useWorldSpace = true;
        public float widthMultiplier;
        public int positionCount;
        public void SetPositions(Vector3[] positions) { own = positions; positionCount = own.Length; }
        public int GetPositions(Vector3[] positions) { own.CopyTo(positions, 0); return own.Length; }
    }
    public class MonoBehaviour : Component { }
    public class TextAsset : Object { public byte[] bytes; }
    public enum TextureFormat { RGBAFloat }
    public class Texture2D : Object
    {
        public FilterMode filterMode;
        public static Texture2D blackTexture;
        public Texture2D(int width, int height) { }
        public Texture2D(int width, int height, TextureFormat textureFormat, bool mipChain, bool linear) { }
        public Color[] GetPixels() => null;
        public void LoadRawTextureData(byte[] data) { }
        public void Apply() { }
    }
    public static class ImageConversion { public static bool LoadImage(Texture2D texture, byte[] bytes) => true; }
    public class Mesh : Object { public Bounds bounds; public Rendering.IndexFormat indexFormat; public Vector3[] vertices; public int[] triangles; }
    public class Shader : Object { public static Shader Find(string name) => null; }
    public class Material : Object
    {
        public Texture2D mainTexture;
        public int renderQueue;
        public Material(Shader shader) { }
        public void CopyMatchingPropertiesFromMaterial(Material mat) { }
        public void SetTexture(string name, Texture2D value) { }
        public void SetFloat(string name, float value) { }
        public void SetVector(string name, Vector4 value) { }
        public void EnableKeyword(string keyword) { }
        public string GetTag(string tag, bool searchFallbacks) => "";
        public void SetOverrideTag(string tag, string value) { }
    }
    public class MaterialPropertyBlock { public void SetTexture(string name, Texture2D value) { } }
    public class MeshFilter : Component { public Mesh sharedMesh; }
    public class Renderer : Component { }
    public struct LOD { public LOD(float screenRelativeTransitionHeight, Renderer[] renderers) { } }
    public class LODGroup : Component { public void SetLODs(LOD[] lods) { } public void RecalculateBounds() { } }
    public class MeshRenderer : Renderer { public Material sharedMaterial; public void SetPropertyBlock(MaterialPropertyBlock block) { } }
    public class TerrainLayer : Object { public Texture2D diffuseTexture, normalMapTexture; public Vector2 tileSize; }
    public class TerrainData : Object
    {
        public int heightmapResolution, alphamapResolution;
        public Vector3 size;
        public TerrainLayer[] terrainLayers;
        public void SetHeights(int x, int y, float[,] heights) { }
        public void SetAlphamaps(int x, int y, float[,,] weights) { }
    }
    public class Terrain : Component
    {
        public float heightmapPixelError;
        public bool allowAutoConnect;
        public void SetNeighbors(Terrain left, Terrain top, Terrain right, Terrain bottom) { }
        public static GameObject CreateTerrainGameObject(TerrainData data) => null;
    }
    public static class JsonUtility { public static T FromJson<T>(string json) => default(T); public static string ToJson(object value) => ""; }
    public enum TextureWrapMode { Repeat, Clamp }
    public enum FilterMode { Point, Bilinear, Trilinear }
}

namespace UnityEngine.Rendering
{
    public enum IndexFormat { UInt16, UInt32 }
    public class RenderPipelineAsset { public Shader defaultShader; }
    public static class GraphicsSettings { public static RenderPipelineAsset currentRenderPipeline; }
}

namespace UnityEditor
{
    public class MenuItem : Attribute { public MenuItem(string name, bool validates = false) { } }
    public static class EditorUtility { public static void SetDirty(UnityEngine.Object target) { } }
    public static class Selection { public static UnityEngine.Object activeObject; }
    public static class PrefabUtility { public static UnityEngine.Object InstantiatePrefab(UnityEngine.Object asset, UnityEngine.Transform parent) => null; }
    public static class Undo
    {
        public static void RegisterCreatedObjectUndo(UnityEngine.Object made, string name) { }
        public static void DestroyObjectImmediate(UnityEngine.Object old) { }
    }
    public enum TextureImporterFormat { RGBA64, RGBAFloat }
    public enum TextureImporterType { Default, NormalMap }
    public enum TextureImporterAlphaSource { None, FromInput }
    public class TextureImporterPlatformSettings { public string name; public bool overridden; public TextureImporterFormat format; public int maxTextureSize; }
    public static class AssetDatabase
    {
        public static string GetAssetPath(UnityEngine.Object asset) => null;
        public static string[] FindAssets(string filter) => null;
        public static string GUIDToAssetPath(string guid) => null;
        public static T LoadAssetAtPath<T>(string path) where T : UnityEngine.Object => null;
        public static void CreateAsset(UnityEngine.Object asset, string path) { }
    }
    public class AssetImporter { public static AssetImporter GetAtPath(string path) => null; public void SaveAndReimport() { } }
    public enum TextureImporterCompression { Uncompressed }
    public enum TextureImporterNPOTScale { None }
    public class TextureImporter : AssetImporter
    {
        public bool sRGBTexture, alphaIsTransparency, mipmapEnabled;
        public int maxTextureSize;
        public TextureImporterType textureType;
        public TextureImporterAlphaSource alphaSource;
        public UnityEngine.FilterMode filterMode;
        public void SetPlatformTextureSettings(TextureImporterPlatformSettings settings) { }
        public TextureImporterCompression textureCompression;
        public TextureImporterNPOTScale npotScale;
        public UnityEngine.TextureWrapMode wrapMode;
    }
}
