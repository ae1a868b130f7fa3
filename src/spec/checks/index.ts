// The checks that need the resolved plan. They judge no token, and no stand-in for a value that was refused as input.

export { Claims } from './uniqueness';
export { checkCluster } from './cluster';
export { checkGroup } from './group';
export { checkImage } from './image';
