#include "fixture.h"

#include <assimp/cexport.h>
#include <assimp/cimport.h>
#include <meshoptimizer.h>

size_t encode_draco_square(uint8_t *bytes, size_t capacity);

Bytes rich_glb(void) {
    Builder *builder = triangle_builder();
    FLOATS(builder, 2, 0, 1, 1, 1, 0, 0);
    add_values(builder, BYTES(uint8_t, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0), 5121, "VEC4", 3, "");
    FLOATS(builder, 4, 1, 0, 0, 0, 0.5f, 0.5f, 0, 0, 1, 0, 0, 0);
    FLOATS(builder, 16, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0,
           1);
    FLOATS(builder, 1, 0, 2);
    FLOATS(builder, 3, 0, 0, 0, 4, 0, 0);
    add_values(builder, BYTES(uint16_t, 0, 1, 2), 5123, "SCALAR", 3, "");
    uint32_t changed = add_view(builder, BYTES(uint8_t, 2), "");
    add_accessor(builder, test_format("'componentType':5126,'type':'VEC3','count':3,'sparse':{'count':1,"
                                      "'indices':{'bufferView':%u,'componentType':5121},'values':{'bufferView':%u}}",
                                      changed, add_view(builder, BYTES(float, 0, 0, 2), "")));
    uint32_t image = add_view(builder, solid_png(4, 9, 9, 9), "");
    return glb_file(
        builder,
        test_format(
            "'scene':0,'scenes':[{'nodes':[0,1,3]}],'images':[{'name':'Paint','bufferView':%u}],"
            "'samplers':[{'wrapS':33071}],'textures':[{'source':0,'sampler':0}],"
            "'materials':[{'name':'Cloth','pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}],"
            "'meshes':[{'name':'Body','weights':[0.5],'extras':{'targetNames':['Smile']},'primitives':[{'material':0,"
            "'mode':4,'indices':7,'attributes':{'POSITION':0,'TEXCOORD_0':1,'JOINTS_0':2,'WEIGHTS_0':3},"
            "'targets':[{'POSITION':8}]}]},{'name':'Leaf','primitives':[{'attributes':{'POSITION':0}}]}],"
            "'skins':[{'name':'Rig','joints':[1,2],'inverseBindMatrices':4}],"
            "'cameras':[{'type':'perspective','perspective':{'yfov':1,'znear':0.1}}],"
            "'nodes':[{'name':'Hero','mesh':0,'skin':0,'translation':[100,0,0],'extras':{'lives':3}},"
            "{'name':'Hip','children':[2]},{'name':'Head','translation':[0,3,0],'camera':0},"
            "{'name':'Bush','mesh':1,'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':6}}}}],"
            "'animations':[{'name':'Walk','samplers':[{'input':5,'output':6},{'input':5,'output':5}],'channels':["
            "{'sampler':0,'target':{'node':1,'path':'translation'}},"
            "{'sampler':1,'target':{'node':0,'path':'weights'}}]}]",
            image));
}

static uint32_t add_compressed_view(Builder *builder, const char *extension, Bytes bytes, const char *members) {
    return add_view(builder, bytes,
                    test_format(",'extensions':{'%s':{'buffer':0,'byteOffset':%zu,'byteLength':%zu,%s}}", extension,
                                builder->binary.size, bytes.size, members));
}

// The triangle (0, 0, 0), (3, 0, 0), (0, 5, 0), through the exponential filter.
Bytes meshopt_glb(const char *extension) {
    Builder *builder = builder_new();
    uint32_t filtered[9];
    uint8_t encoded[2048];
    meshopt_encodeFilterExp(filtered, 3, 12, 16, (const float[]){0, 0, 0, 3, 0, 0, 0, 5, 0}, meshopt_EncodeExpSeparate);
    int version = extension[0] == 'K' ? 1 : 0;
    size_t size = meshopt_encodeVertexBufferLevel(encoded, sizeof encoded, filtered, 3, 12, 2, version);
    add_compressed_view(builder, extension, bytes_of(encoded, size),
                        "'count':3,'byteStride':12,'mode':'ATTRIBUTES','filter':'EXPONENTIAL'");
    size = meshopt_encodeIndexBuffer(encoded, sizeof encoded, (const unsigned[]){0, 1, 2}, 3);
    add_compressed_view(builder, extension, bytes_of(encoded, size), "'count':3,'byteStride':2,'mode':'TRIANGLES'");
    add_accessor(builder, "'bufferView':0,'componentType':5126,'type':'VEC3','count':3");
    add_accessor(builder, "'bufferView':1,'componentType':5123,'type':'SCALAR','count':3");
    return glb_file(builder, test_format("'extensionsRequired':['%s'],'nodes':[{'mesh':0}],"
                                         "'meshes':[{'primitives':[{'indices':1,'attributes':{'POSITION':0}}]}]",
                                         extension));
}

Bytes draco_glb(void) {
    Builder *builder = builder_new();
    uint8_t encoded[2048];
    add_view(builder, bytes_of(encoded, encode_draco_square(encoded, sizeof encoded)), "");
    add_accessor(builder, "'componentType':5126,'type':'VEC3','count':4");
    add_accessor(builder, "'componentType':5121,'type':'VEC3','count':4,'normalized':true");
    add_accessor(builder, "'componentType':5123,'type':'SCALAR','count':6");
    return glb_file(builder, "'extensionsRequired':['KHR_draco_mesh_compression'],'nodes':[{'mesh':0}],"
                             "'meshes':[{'primitives':[{'indices':2,'attributes':{'POSITION':0,'COLOR_0':1},"
                             "'extensions':{'KHR_draco_mesh_compression':{'bufferView':0,"
                             "'attributes':{'POSITION':0,'COLOR_0':1}}}}]}]");
}

// In centimetres with Z up. The door is 100 wide and 200 tall, and turns about Z at its far edge, by a quarter turn in
// one second. The flag's top corner hangs from the pole, and a blend shape that rises over two seconds pushes it out.
Bytes text_fbx(void) {
    return text_bytes(
        "; FBX 7.4.0 project file\n"
        "FBXHeaderExtension: {\n FBXHeaderVersion: 1003\n FBXVersion: 7400\n}\n"
        "GlobalSettings: {\n Version: 1000\n Properties70: {\n"
        "  P: \"UpAxis\", \"int\", \"Integer\", \"\",2\n  P: \"UpAxisSign\", \"int\", \"Integer\", \"\",1\n"
        "  P: \"FrontAxis\", \"int\", \"Integer\", \"\",1\n  P: \"FrontAxisSign\", \"int\", \"Integer\", \"\",-1\n"
        "  P: \"CoordAxis\", \"int\", \"Integer\", \"\",0\n  P: \"CoordAxisSign\", \"int\", \"Integer\", \"\",1\n"
        "  P: \"UnitScaleFactor\", \"double\", \"Number\", \"\",1\n }\n}\n"
        "Objects: {\n"
        " Geometry: 1, \"Geometry::Panel\", \"Mesh\" {\n"
        "  Vertices: *12 {\n a: 0,0,0,100,0,0,100,0,200,0,0,200\n }\n  PolygonVertexIndex: *4 {\n a: 0,1,2,-4\n }\n"
        "  LayerElementMaterial: 0 {\n MappingInformationType: \"AllSame\"\n"
        "   ReferenceInformationType: \"IndexToDirect\"\n Materials: *1 {\n a: 0\n }\n }\n"
        "  Layer: 0 {\n LayerElement: {\n Type: \"LayerElementMaterial\"\n TypedIndex: 0\n }\n }\n }\n"
        " Model: 2, \"Model::Door-col\", \"Mesh\" {\n Version: 232\n Properties70: {\n"
        "  P: \"RotationPivot\", \"Vector3D\", \"Vector\", \"\",100,0,0\n"
        "  P: \"Lcl Translation\", \"Lcl Translation\", \"\", \"A\",0,300,0\n"
        "  P: \"locked\", \"int\", \"Integer\", \"U\",7\n }\n }\n"
        " Material: 3, \"Material::Wood\", \"\" {\n ShadingModel: \"phong\"\n Properties70: {\n"
        "  P: \"DiffuseColor\", \"Color\", \"\", \"A\",0.5,0.25,0\n }\n }\n"
        " Texture: 4, \"Texture::Bumps\", \"\" {\n FileName: \"C:\\art\\bumps.png\"\n"
        "  RelativeFilename: \"C:\\art\\bumps.png\"\n }\n"
        " AnimationStack: 5, \"AnimStack::Open\", \"\" {\n }\n AnimationLayer: 6, \"AnimLayer::Base\", \"\" {\n }\n"
        " AnimationCurveNode: 7, \"AnimCurveNode::R\", \"\" {\n }\n"
        " AnimationCurve: 8, \"AnimCurve::\", \"\" {\n KeyTime: *2 {\n a: 0,46186158000\n }\n"
        "  KeyValueFloat: *2 {\n a: 0,90\n }\n }\n"
        " Geometry: 10, \"Geometry::Cloth\", \"Mesh\" {\n"
        "  Vertices: *9 {\n a: 0,0,0,100,0,0,0,0,100\n }\n  PolygonVertexIndex: *3 {\n a: 0,1,-3\n }\n }\n"
        " Model: 11, \"Model::Flag\", \"Mesh\" {\n Version: 232\n }\n"
        " Model: 12, \"Model::Pole\", \"LimbNode\" {\n Version: 232\n Properties70: {\n"
        "  P: \"Lcl Translation\", \"Lcl Translation\", \"\", \"A\",0,0,500\n }\n }\n"
        " Deformer: 13, \"Deformer::\", \"Skin\" {\n }\n"
        " Deformer: 14, \"SubDeformer::\", \"Cluster\" {\n Indexes: *1 {\n a: 2\n }\n Weights: *1 {\n a: 1\n }\n"
        "  Transform: *16 {\n a: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,-100,1\n }\n"
        "  TransformLink: *16 {\n a: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,100,1\n }\n }\n"
        " Deformer: 15, \"Deformer::Shapes\", \"BlendShape\" {\n }\n"
        " Deformer: 16, \"SubDeformer::Wave\", \"BlendShapeChannel\" {\n DeformPercent: 0\n }\n"
        " Geometry: 17, \"Geometry::Wave\", \"Shape\" {\n Indexes: *1 {\n a: 2\n }\n"
        "  Vertices: *3 {\n a: 50,0,0\n }\n Normals: *3 {\n a: 0,0,0\n }\n }\n"
        " AnimationCurveNode: 18, \"AnimCurveNode::DeformPercent\", \"\" {\n }\n"
        " AnimationCurve: 19, \"AnimCurve::\", \"\" {\n KeyTime: *2 {\n a: 0,92372316000\n }\n"
        "  KeyValueFloat: *2 {\n a: 0,100\n }\n }\n"
        "}\n"
        "Connections: {\n C: \"OO\",2,0\n C: \"OO\",1,2\n C: \"OO\",3,2\n C: \"OP\",4,3, \"NormalMap\"\n"
        " C: \"OO\",6,5\n C: \"OO\",7,6\n C: \"OP\",7,2, \"Lcl Rotation\"\n C: \"OP\",8,7, \"d|Z\"\n"
        " C: \"OO\",11,0\n C: \"OO\",10,11\n C: \"OO\",12,0\n C: \"OO\",13,10\n C: \"OO\",14,13\n C: \"OO\",12,14\n"
        " C: \"OO\",15,10\n C: \"OO\",16,15\n C: \"OO\",17,16\n C: \"OO\",18,6\n"
        " C: \"OP\",18,16, \"DeformPercent\"\n C: \"OP\",19,18, \"d|DeformPercent\"\n}\n");
}

// A square of 100 centimetres.
Bytes binary_fbx(void) {
    static const char square[] = "o Floor\nv 0 0 0\nv 100 0 0\nv 100 0 -100\nv 0 0 -100\nf 1 2 3 4\n";
    const struct aiScene *scene = aiImportFileFromMemory(square, sizeof square - 1, 0, "obj");
    const struct aiExportDataBlob *blob = aiExportSceneToBlob(scene, "fbx", 0);
    assert_non_null(blob);
    Bytes bytes = bytes_of(blob->data, blob->size);
    aiReleaseExportBlob(blob);
    aiReleaseImport(scene);
    return bytes;
}
