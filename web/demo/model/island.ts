// The scene that the demo opens with.

import * as THREE from 'three';

const random = (low: number, high: number) => low + (high - low) * THREE.MathUtils.seededRandom();

function paint(color: number, settings?: THREE.MeshStandardMaterialParameters) {
  return new THREE.MeshStandardMaterial({ color, flatShading: true, roughness: 0.85, ...settings });
}

function part(name: string, geometry: THREE.BufferGeometry, material: THREE.Material, y: number) {
  return Object.assign(new THREE.Mesh(geometry, material), { name }).translateY(y);
}

function placed(x: number, z: number, turn: number, ...parts: THREE.Object3D[]): THREE.Group {
  return new THREE.Group()
    .add(...parts)
    .translateX(x)
    .translateZ(z)
    .rotateY(turn);
}

const GLOW = paint(0xffe2a0, { emissive: 0xffb347, emissiveIntensity: 1.2 });

function ground(): THREE.Object3D[] {
  const rock = new THREE.CylinderGeometry(11.4, 1.5, 6.5, 14, 4);
  const position = rock.getAttribute('position');
  for (let at = 0; at < position.count; at++) {
    const [x, y, z] = [position.getX(at), position.getY(at), position.getZ(at)];
    const bulge = y > 3 ? 1 : 1.08 + 0.16 * Math.sin(2.1 * x + 3 * y) * Math.cos(1.7 * z);
    position.setXYZ(at, x * bulge, y, z * bulge);
  }
  const pond = part('Pond', new THREE.CylinderGeometry(2.3, 2.3, 0.1, 11), paint(0x5cc3e0), 0);
  return [
    part('Rock', rock, paint(0x9a7b86), -3.85),
    part('Meadow', new THREE.CylinderGeometry(12, 11.7, 0.6, 14), paint(0x7fbf7a), -0.3),
    placed(4, 6.6, 0, pond),
  ];
}

function lighthouse(): THREE.Object3D {
  const storeys = [0, 1, 2, 3].map((storey) => {
    const shape = new THREE.CylinderGeometry(1.45 - 0.15 * storey, 1.6 - 0.15 * storey, 1.7, 10);
    return part(
      `Lighthouse, storey ${storey + 1}`,
      shape,
      paint(storey % 2 ? 0xe2574c : 0xfaf3e8),
      0.85 + 1.7 * storey,
    );
  });
  return placed(
    -5,
    -3,
    0,
    ...storeys,
    part('Gallery', new THREE.CylinderGeometry(1.5, 1.2, 0.3, 10), paint(0x39405e), 6.95),
    part('Lantern', new THREE.CylinderGeometry(0.7, 0.7, 1.1, 10), GLOW, 7.65),
    part('Lantern roof', new THREE.ConeGeometry(1.1, 1, 10), paint(0xe2574c), 8.7),
  );
}

function house(name: string, colour: number, height: number): THREE.Object3D[] {
  const gable = new THREE.Shape([
    new THREE.Vector2(-1.5, 0),
    new THREE.Vector2(1.5, 0),
    new THREE.Vector2(0, 1.4),
  ]);
  const roof = new THREE.ExtrudeGeometry(gable, { depth: 3.4, bevelEnabled: false }).translate(
    0,
    0,
    -1.7,
  );
  const pane = (z: number) =>
    part(`${name}, window`, new THREE.BoxGeometry(2.5, 0.7, 0.6), GLOW, height - 0.8).translateZ(z);
  return [
    part(name, new THREE.BoxGeometry(2.4, height, 3), paint(colour), height / 2),
    part(`${name}, roof`, roof, paint(0x4d557f), height),
    part(
      `${name}, chimney`,
      new THREE.BoxGeometry(0.4, 1.2, 0.4),
      paint(0xc9705c),
      height + 1,
    ).translateX(0.7),
    part(`${name}, door`, new THREE.BoxGeometry(0.7, 1.3, 0.1), paint(0x6b4632), 0.65).translateZ(
      1.52,
    ),
    pane(-0.7),
    pane(0.7),
  ];
}

/** Dense on purpose: it has most of the island's triangles. */
function sculpture(): THREE.Object3D {
  const knot = new THREE.TorusKnotGeometry(1, 0.3, 700, 48);
  return placed(
    -0.6,
    3.6,
    0.5,
    part('Plinth', new THREE.BoxGeometry(1.8, 1, 1.8), paint(0xe8e2dc), 0.5),
    part('Knot', knot, paint(0xb58cf0, { flatShading: false, roughness: 0.35 }), 2.7),
  );
}

function firs(): THREE.Object3D {
  const outline = [0.14, 0, 0.14, 0.5, 0.8, 0.5, 0.35, 1.3, 0.62, 1.3, 0, 2.6];
  const points = Array.from({ length: 6 }, (_, at) =>
    new THREE.Vector2().fromArray(outline, 2 * at),
  );
  const wood = new THREE.InstancedMesh(new THREE.LatheGeometry(points, 7), paint(0xffffff), 34);
  const fir = new THREE.Object3D();
  for (let id = 0; id < wood.count; id++) {
    fir.position.setFromCylindricalCoords(random(9.2, 11), 1.5 + (4.3 * id) / wood.count, 0);
    fir.scale.setScalar(random(0.7, 1.35));
    fir.updateMatrix();
    wood.setMatrixAt(id, fir.matrix);
    wood.setColorAt(id, new THREE.Color().setHSL(random(0.38, 0.47), 0.5, random(0.12, 0.24)));
  }
  return Object.assign(wood, { name: 'Fir' });
}

/** One pixel wide, and still easy to point at. */
function cable(): THREE.Object3D {
  const ends = [
    [-3.7, 6.9, -2.6],
    [0, 3.6, -1],
    [6.2, 3.4, 0.6],
  ].map((point) => new THREE.Vector3().fromArray(point));
  const points = new THREE.QuadraticBezierCurve3(...ends).getPoints(24);
  const line = new THREE.Line(
    new THREE.BufferGeometry().setFromPoints(points),
    new THREE.LineBasicMaterial(),
  );
  const bulbs = new THREE.Points(
    new THREE.BufferGeometry().setFromPoints(points.filter((_, at) => at % 2 === 1)),
    new THREE.PointsMaterial({ color: 0xffe2a0, size: 5, sizeAttenuation: false }),
  );
  return new THREE.Group().add(
    Object.assign(line, { name: 'Cable' }),
    Object.assign(bulbs, { name: 'Bulbs' }),
  );
}

export function island(): THREE.Object3D {
  THREE.MathUtils.seededRandom(3);
  return new THREE.Group().add(
    ...ground(),
    lighthouse(),
    placed(0.2, -5.4, 0.1, ...house('Bakery', 0xf6cfae, 2.6)),
    placed(4.6, -3.9, -0.5, ...house('Inn', 0xf3a6a0, 3.4)),
    placed(6.6, 0.6, -1.2, ...house('Boathouse', 0xa9d3ee, 2)),
    sculpture(),
    firs(),
    cable(),
  );
}
