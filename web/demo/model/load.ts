// Dropped files to a model. A file can name only the files that came with it, never an address.

import * as THREE from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { PLYLoader } from 'three/addons/loaders/PLYLoader.js';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';

const draco = new DRACOLoader();

export async function load(files: readonly File[]): Promise<THREE.Object3D> {
  const file = files.find(({ name }) => /\.(glb|gltf|obj|stl|ply)$/i.test(name));
  if (!file) throw new Error('it takes glTF, GLB, OBJ, STL and PLY files');
  const model = await parse(file, files);
  model.name ||= file.name;
  return model;
}

async function parse(file: File, files: readonly File[]): Promise<THREE.Object3D> {
  switch (file.name.split('.').pop()?.toLowerCase()) {
    case 'obj': {
      const model = new OBJLoader().parse(await file.text());
      // These files often wind their faces both ways.
      model.traverse((object) => {
        for (const material of [(object as Partial<THREE.Mesh>).material ?? []].flat())
          material.side = THREE.DoubleSide;
      });
      return model;
    }
    case 'stl':
      return meshOf(new STLLoader().parse(await file.arrayBuffer()));
    case 'ply': {
      const geometry = new PLYLoader().parse(await file.arrayBuffer());
      if (geometry.index) return meshOf(geometry);
      const vertexColors = geometry.hasAttribute('color');
      return new THREE.Points(
        geometry,
        new THREE.PointsMaterial({ size: 2, sizeAttenuation: false, vertexColors }),
      );
    }
    default:
      return parseGltf(file, files);
  }
}

function meshOf(geometry: THREE.BufferGeometry): THREE.Mesh {
  if (!geometry.hasAttribute('normal')) geometry.computeVertexNormals();
  const vertexColors = geometry.hasAttribute('color');
  return new THREE.Mesh(
    geometry,
    new THREE.MeshStandardMaterial({ color: 0xc9cfe0, side: THREE.DoubleSide, vertexColors }),
  );
}

async function parseGltf(file: File, files: readonly File[]): Promise<THREE.Object3D> {
  const urls = new Map(files.map((each) => [each.name, URL.createObjectURL(each)]));
  const missing: string[] = [];
  const manager = new THREE.LoadingManager().setURLModifier((url) => {
    if (/^(data|blob):/.test(url)) return url;
    const name = decodeURIComponent(url.split(/[/\\]/).pop() ?? '');
    if (!urls.has(name)) missing.push(name);
    return urls.get(name) ?? 'data:,';
  });
  try {
    const loader = new GLTFLoader(manager).setDRACOLoader(draco).setMeshoptDecoder(MeshoptDecoder);
    return (await loader.parseAsync(await file.arrayBuffer(), '')).scene;
  } catch (cause) {
    throw missing.length > 0 ? new Error(`drop ${missing.join(', ')} with it`, { cause }) : cause;
  } finally {
    for (const url of urls.values()) URL.revokeObjectURL(url);
  }
}
