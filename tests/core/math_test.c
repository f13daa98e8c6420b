#include "support/test.h"

#include "core/hash.h"

static TarnVec3 random_vector(TarnRandom *random, float low, float high) {
    TarnVec3 vector;
    vector.x = tarn_random_range(random, low, high);
    vector.y = tarn_random_range(random, low, high);
    vector.z = tarn_random_range(random, low, high);
    return vector;
}

static void assert_matrix_near(TarnMat4 actual, TarnMat4 expected, double tolerance) {
    for (int i = 0; i < 16; i++) {
        assert_near(actual.m[i], expected.m[i], tolerance);
    }
}

TEST(trigonometry_agrees_with_the_c_library) {
    TarnRandom random = {5};
    for (int i = 0; i < 5000; i++) {
        TarnVec3 values = random_vector(&random, -100, 100);
        assert_near(tarn_sin(values.x), sin((double)values.x), 7e-8);
        assert_near(tarn_cos(values.x), cos((double)values.x), 7e-8);
        assert_near(tarn_atan2(values.y, values.z), atan2((double)values.y, (double)values.z), 2e-7);
        assert_near(tarn_acos(values.x / 100), acos((double)(values.x / 100)), 2e-7);
    }
}

TEST(matrices_decompose_invert_and_give_back_their_euler_angles) {
    TarnRandom random = {9};
    for (int i = 0; i < 1000; i++) {
        TarnVec3 angles = random_vector(&random, -1.5f, 1.5f);
        TarnVec3 scale = random_vector(&random, 0.2f, 3);
        scale.y *= i % 3 == 0 ? -1 : 1;
        TarnQuat rotation = tarn_quat_from_euler(tarn_vec3(angles.x, angles.y * 2, angles.z * 2));
        assert_vec3_near(tarn_quat_to_euler(rotation), angles.x, angles.y * 2, angles.z * 2, 1e-4);

        TarnVec3 position = random_vector(&random, -9, 9);
        TarnMat4 matrix = tarn_mat4_compose(position, rotation, scale);
        TarnMat4 inverse;
        assert_true(tarn_mat4_invert(&matrix, &inverse));
        assert_matrix_near(tarn_mat4_multiply(&matrix, &inverse), TARN_MAT4_IDENTITY, 1e-4);
        assert_true(tarn_mat4_decompose(&matrix, &position, &rotation, &scale));
        assert_matrix_near(tarn_mat4_compose(position, rotation, scale), matrix, 1e-5);
    }
}

TEST(decomposing_reports_shear_and_survives_a_flat_matrix) {
    TarnMat4 matrix = TARN_MAT4_IDENTITY;
    matrix.m[4] = 0.5f;
    TarnVec3 position;
    TarnQuat rotation;
    TarnVec3 scale;
    assert_false(tarn_mat4_decompose(&matrix, &position, &rotation, &scale));
    assert_matrix_near(tarn_mat4_compose(position, rotation, scale), matrix, 0.26);

    matrix = tarn_mat4_compose(position, tarn_quat_from_euler(tarn_vec3(0.3f, 1, 2)), tarn_vec3(0, 2, 0));
    assert_true(tarn_mat4_decompose(&matrix, &position, &rotation, &scale));
    assert_matrix_near(tarn_mat4_compose(position, rotation, scale), matrix, 1e-5);
    assert_false(tarn_mat4_invert(&matrix, &matrix));
}

TEST(look_points_minus_z_forward_even_straight_down) {
    TarnVec3 up = {0, 1, 0};
    assert_vec3_near(tarn_quat_rotate(tarn_quat_look(tarn_vec3(2, 0, 0), up), tarn_vec3(0, 0, -1)), 1, 0, 0, 1e-6);
    assert_vec3_near(tarn_quat_rotate(tarn_quat_look(tarn_vec3(0, -1, 0), up), tarn_vec3(0, 0, -1)), 0, -1, 0, 1e-6);
    TarnQuat half = tarn_quat_slerp(TARN_QUAT_IDENTITY, tarn_quat_from_axis_angle(up, 2), 0.25f);
    assert_near(tarn_quat_to_euler(half).y, 0.5, 1e-6);
}

TEST(slerp_turns_evenly_through_any_angle) {
    TarnRandom random = {5};
    for (int i = 0; i < 2000; i++) {
        float angle = tarn_random_range(&random, 0, 3);
        float t = tarn_random_range(&random, 0, 1);
        TarnVec3 axis = tarn_vec3_normalize(tarn_vec3(1, angle, -t));
        TarnQuat between = tarn_quat_slerp(TARN_QUAT_IDENTITY, tarn_quat_from_axis_angle(axis, angle), t);
        assert_near(between.w, cosf(angle * t / 2), 1e-6);
        assert_near(between.x, axis.x * sinf(angle * t / 2), 1e-6);
    }
}

TEST(rays_hit_boxes_and_triangles_at_the_right_distance) {
    TarnRay ray = {{0, 0, 5}, {0, 0, -2}};
    float distance = 0;
    assert_true(tarn_ray_hits_aabb(ray, (TarnAabb){{-1, -1, -1}, {1, 1, 1}}, &distance) && distance == 2);
    assert_false(tarn_ray_hits_aabb(ray, (TarnAabb){{1, -1, -1}, {2, 1, 1}}, &distance));
    assert_true(tarn_ray_hits_triangle(ray, tarn_vec3(-1, -1, 0), tarn_vec3(1, -1, 0), tarn_vec3(0, 1, 0), &distance) &&
                distance == 2.5f);
    assert_false(tarn_ray_hits_triangle(ray, tarn_vec3(-1, -1, 6), tarn_vec3(1, -1, 6), tarn_vec3(0, 1, 6), &distance));
}
