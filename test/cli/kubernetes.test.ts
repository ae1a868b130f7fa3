import { Kubernetes } from '../../src/cli/clients/kubernetes';

function clientOf(statuses) {
  const asked = [];
  const live = {
    async kubernetes({ server }) {
      const { hostname } = new URL(server);
      asked.push(hostname);
      return { status: statuses[hostname], body: { items: [], message: 'etcdserver: request timed out' } };
    },
  };
  const access = () => ({ addresses: Object.keys(statuses), ca: '', cert: '', key: '' });
  return { asked, kubernetes: new Kubernetes(live, access) };
}

test('a control plane whose etcd is cut off is passed over, and not asked first again', async () => {
  const { asked, kubernetes } = clientOf({ ash: 500, elm: 200, oak: 200 });

  expect([await kubernetes.nodes(), await kubernetes.nodes()]).toEqual([[], []]);
  expect(asked).toEqual(['ash', 'elm', 'elm']);
});

test('if all of them fail, the error has their reason', async () => {
  await expect(clientOf({ ash: 500, elm: 503 }).kubernetes.nodes()).rejects.toThrow('500: etcdserver: request timed');
});

test('a request that one refuses goes to no other', async () => {
  const { asked, kubernetes } = clientOf({ ash: 429, elm: 200 });

  expect(await kubernetes.send({ path: '/' })).toMatchObject({ status: 429 });
  expect(asked).toEqual(['ash']);
});
